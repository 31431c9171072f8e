-- The states and event handlers that most creatures share, as the globals CommonStates and
-- CommonHandlers. Each file of common/ gives one topic to both, and a game or mod may add its own.
CommonStates = {}
CommonHandlers = {}

for _, topic in ipairs({ "simple", "movement", "combat", "sleep", "frozen" }) do
    local module = require("stategraphs/common/" .. topic)
    for name, builder in pairs(module.states) do
        CommonStates[name] = builder
    end
    for name, handler in pairs(module.handlers) do
        CommonHandlers[name] = handler
    end
end
