return StateGraph("ogre", { State { name = "idle" } }, {}, "idle")
