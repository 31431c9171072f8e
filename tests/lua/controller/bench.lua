-- What the editing model's tests share.
local bench = {}

-- idle, and combat { jab, smash }, linked from idle to combat/jab and from jab to smash.
function bench.brawler()
    local model = windup.new_controller("brawler")
    local ids = { base = model:Find(""), idle = model:Find("idle") }
    assert(model:AddParameter("attack", "trigger"))
    assert(model:AddParameter("charge", "float"))
    ids.combat = assert(model:AddGroup(ids.base, "combat", { position = { 200, 0 } }))
    ids.jab = model:Find("combat/state")
    assert(model:Rename(ids.jab, "jab"))
    ids.smash = assert(model:AddState(ids.combat, "smash", { motion = "smash" }))
    ids.start = assert(model:AddLink(ids.idle, ids.jab, { when = "attack" }))
    ids.combo = assert(model:AddLink(ids.jab, ids.smash, { when = { "attack", "charge > 0.5" } }))
    return model, ids
end

-- Calls a method, which must refuse in these words and leave no trace.
function bench.refused(model, words, method, ...)
    local text, revision, labels = model:Text(), model:Revision(), model:History()
    local result, problem = model[method](model, ...)
    expect.equal(result, nil)
    expect.contains(problem, words)
    expect.equal(model:Text(), text)
    expect.equal(model:Revision(), revision)
    expect.equal(#model:History(), #labels)
end

function bench.same(list, expected)
    expect.equal(table.concat(list, " | "), table.concat(expected, " | "))
end

function bench.setting(model, subject, key)
    for _, setting in ipairs(assert(model:Settings(subject))) do
        if setting.key == key then
            return setting
        end
    end
end

return bench
