return StateGraph("troll", { State { name = "idle" } }, {}, "idle")
