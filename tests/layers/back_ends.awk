# Checks the seam between effects and back ends, in the sources of src/ and include/, named from the root of the tree:
#
# - only a back end, and its own public headers, include a graphics API's header;
# - a back end meets effects only in the files of its public calls, and neither lists commands nor names their shaders;
# - no chain of includes in a back end leads back to where it began. A .c file and its header count as one.

function complain(what) {
    print FILENAME ":" FNR ": " what
    failed = 1
}

function api_of_file(path) {
    if (path ~ /^src\/gl\/|^include\/depthfx\/(gl|depthfx)[._]/) return "OpenGL"
    return path ~ /^src\/vulkan\/|^include\/depthfx\/vulkan[._]/ ? "Vulkan" : ""
}

function api_of_header(name) {
    if (name ~ /^(GL|GLES[23]?|EGL|OpenGL|epoxy|glad|webgl|emscripten|gl)\/|^(depthfx\/)?(gl|depthfx)[._]/) return "OpenGL"
    return name ~ /^vulkan\/|^(depthfx\/)?(vulkan|volk)[._]/ ? "Vulkan" : ""
}

function find_cycle(module, chain,    count, others, i) {
    if (state[module] == "open") {
        print "an include cycle: " chain module
        failed = 1
    }
    if (state[module] != "") return
    state[module] = "open"
    count = module in includes ? split(includes[module], others, " ") : 0
    for (i = 1; i <= count; i++) find_cycle(others[i], chain module " > ")
    state[module] = "done"
}

FNR == 1 {
    api = api_of_file(FILENAME)
    module = FILENAME
    gsub(/^src\/|\.[ch]$/, "", module)
    is_back_end = api != "" && FILENAME ~ /^src\//
    has_public_calls = module ~ /\/(instance|highlight|cutout|overlap|ground)$/
    back_end_files += is_back_end
}

/^ *# *include / {
    split($0, parts, "[\"<>]")
    name = parts[2]
    if (api_of_header(name) != "" && api_of_header(name) != api) complain("only " api_of_header(name) "'s back end may include " name)
    if (is_back_end && !has_public_calls && name ~ /^(highlight|cutout|overlap|ground|field)\/|\/instance\.h$/) {
        complain("only the public calls may include " name)
    }
    sub(/\.h$/, "", name)
    if (is_back_end && name != module) includes[module] = includes[module] " " name
}

is_back_end && /"(highlight|cutout|overlap|ground)\/[^"]*\.glsl"|dfx_plan_add\(.*DFX_COMMAND_(DRAW|CAPTURE|CLEAR|UPLOAD|READ)/ {
    complain("a back end may not plan an effect's work")
}

END {
    for (module in includes) find_cycle(module, "")
    print back_end_files + 0 " files of back ends checked"
    exit failed || !back_end_files
}
