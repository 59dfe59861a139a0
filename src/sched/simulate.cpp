#include "sched/simulate.h"
