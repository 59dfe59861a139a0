# A line for each thing that the cluster file's schema promises: a key and the forms of its value, each
# choice, each default, and each key that is required.
.definitions as $definitions
| def promises($path):
    if .["$ref"] then $definitions[.["$ref"] | ltrimstr("#/definitions/")] | promises($path)
    elif .anyOf or .allOf then
      (select(has("default")) | "\($path) default \(.default)"), ((.anyOf // .allOf)[] | promises($path))
    elif .properties then
      (.required[]? | "\($path).\(.) required"),
      (.properties | to_entries[] | .key as $key | .value | promises("\($path).\($key)"))
    elif .additionalProperties then .additionalProperties | promises("\($path).*")
    elif .items then "\($path) list"
    elif .enum then "\($path) choice \(.enum[])"
    else "\($path) \([.type] | flatten[])"
    end;
  [promises("")] | unique[]
