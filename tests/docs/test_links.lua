-- Every relative link and anchor resolves, and the contents list every page.
local files, pages = require("files"), require("docs.pages")

local CONTENTS = "docs/README.md"

local faults = {}
local is_listed = { [CONTENTS] = true }

local function check(from, link)
    local path, anchor = pages.resolve(from, link)
    local file = io.open(files.project .. "/" .. path)
    if not file then
        return table.insert(faults, ("%s: there is no %s"):format(from, link))
    end
    file:close()
    if anchor and not pages.section(path, anchor) then
        table.insert(faults, ("%s: there is no heading for %s"):format(from, link))
    end
    is_listed[path] = is_listed[path] or from == CONTENTS
end

for _, page in ipairs(pages.all()) do
    for link in table.concat(pages.split(page), "\n"):gmatch("%]%((.-)%)") do
        if not link:find("^https?:") then
            check(page, link)
        end
    end
end
for _, page in ipairs(pages.all()) do
    if page:find("^docs/") and not is_listed[page] then
        table.insert(faults, ("%s does not list %s"):format(CONTENTS, page))
    end
end
pages.report(faults)
