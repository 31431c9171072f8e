-- Making any name safe to put in a text format.
local text = {}

-- Replaces each byte that is not part of a UTF-8 character.
---@param value any
---@return string
function text.as_utf8(value)
    local rest, pieces = tostring(value), {}
    local length, bad_at = utf8.len(rest)
    while not length do
        pieces[#pieces + 1] = rest:sub(1, bad_at - 1) .. utf8.char(0xFFFD)
        rest = rest:sub(bad_at + 1)
        length, bad_at = utf8.len(rest)
    end
    return table.concat(pieces) .. rest
end

return text
