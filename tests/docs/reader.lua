-- Does with a page's code blocks what its reader would, in a folder under the test's own.
--
-- * In a `console` block, lines that start with "$ " are typed, and the others are what they print.
--   "..." stands for any number of lines.
-- * A `diff` block edits the file that its first line names. "@@" parts one place from the next.
-- * A block of Lua whose first line is "-- PATH" is that file.
local files = require("files")

local reader = { folder = "." }

function reader.path(name)
    return reader.folder .. "/" .. name
end

local function escaped(text)
    return (text:gsub("%p", "%%%0"))
end

-- Each is { words, output }.
function reader.commands(block)
    local commands = {}
    for line in block.text:gmatch("(.-)\n") do
        if line:find("^%$ ") then
            table.insert(commands, { words = {}, output = "" })
            for word in line:sub(3):gmatch("%S+") do
                table.insert(commands[#commands].words, word)
            end
        else
            commands[#commands].output = commands[#commands].output .. line .. "\n"
        end
    end
    return commands
end

function reader.type(command)
    local words = command.words
    if words[1] == "cd" then
        reader.folder = reader.path(words[2])
        return
    end
    assert(words[1] == "windup", "only windup and cd can be typed")
    local _, output = files.windup_in(reader.folder, table.unpack(words, 2))
    local pattern = escaped(command.output):gsub(escaped(escaped("...")) .. "\n", ".-")
    assert(output:find("^" .. pattern .. "$"), table.concat(words, " ") .. " prints:\n" .. output)
end

-- One side of a diff: the lines that are not marked with `other`, without their marks.
local function side(hunk, other)
    return (
        hunk:gsub("([^\n]?)(.-\n)", function(mark, rest)
            return mark == other and "" or rest
        end)
    )
end

-- The path of the file that a `diff` or Lua block is for, and the text that it is to have.
function reader.edited(block)
    local name, body = block.text:match("^%-%-%-? (%S+)\n(.*)$")
    local path = reader.path(assert(name, "the block names no file"))
    if block.kind ~= "diff" then
        return path, block.text
    end
    local text = files.read(path)
    for hunk in (body .. "@@\n"):gmatch("(.-)@@[^\n]*\n") do
        local count
        text, count = text:gsub(escaped(side(hunk, "+")), (side(hunk, "-"):gsub("%%", "%%%%")))
        assert(count == 1, ("%s has %d places for:\n%s"):format(name, count, hunk))
    end
    return path, text
end

return reader
