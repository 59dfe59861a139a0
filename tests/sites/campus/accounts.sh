#!/bin/sh
sacctmgr -i add qos low Priority=1 UsageFactor=0.5 MaxWall=12:00:00 GraceTime=90
sacctmgr -i add qos long priority=10 maxwall=3-0 MaxJobsPU=2 Flags=DenyOnLimit,OverPartQOS Preempt=low
sacctmgr -i add qos gpulimit
sacctmgr -i modify qos gpulimit set MaxTRESPU=gres/gpu=4,gres/gpu:a100=2,mem=100G
sacctmgr -i add account science Description="faculty of science: all" Fairshare=100 GrpCPUs=64
sacctmgr -i add account physics,chemistry Parent=science
sacctmgr -i modify account physics set Fairshare=60 QOS+=long MaxJobs=20
sacctmgr -i add user ada,bo Account=physics Fairshare=parent
sacctmgr -i add user ada Account=chemistry
sacctmgr -i add user cy Account=chemistry Partition=batch,big MaxWall=120
sacctmgr -i add user di Account=chemistry
sacctmgr -i add user di Account=chemistry Partition=batch MaxSubmitJobs=3
sacctmgr -i modify user where name=ada account=chemistry set QOS=low,normal DefaultQOS=low
sacctmgr -i modify user bo set AdminLevel=Operator
sacctmgr -i add coordinator Account=physics Names=ada
