-- luacheck: globals name
name = "Echo"
