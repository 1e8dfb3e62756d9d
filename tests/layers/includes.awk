# Checks that includes point one way. The first file is docs/architecture.md, whose table says what each folder may
# include besides itself and the public headers. The others are sources, named from the root of the tree.

function complain(what) {
    print FILENAME ":" FNR ": " what
    failed = 1
}

function exists(path,    line, status) {
    status = (getline line < path)
    close(path)
    return status >= 0
}

# The longest folder of the table that holds `path`, or "".
function row_of(path,    folder, found) {
    for (folder in allowed) {
        if (index(path, folder) == 1 && length(folder) > length(found)) found = folder
    }
    return found
}

# The file of the tree that an include names, or "" for a system header, a public one or a generated one.
function resolve(name,    beside, count, roots, i, path) {
    beside = FILENAME
    sub(/[^\/]*$/, "", beside)
    count = split(beside " src/ viewer/ support/ shaders/", roots, " ")
    for (i = 1; i <= count; i++) {
        path = roots[i] name
        while (sub(/[^\/.]+\/\.\.\//, "", path)) continue
        if (exists(path)) return path
    }
    return ""
}

function may_include(row, path,    count, folders, i) {
    count = split(allowed[row], folders, "[`, ]+")
    for (i = 1; i <= count; i++) {
        if (folders[i] ~ /\/$/ && index(path, folders[i]) == 1) return 1
    }
    return row_of(path) == row
}

NR == FNR {
    if (split($0, cells, "|") == 5 && cells[2] ~ /^ `[^`]*\/` $/) {
        gsub(/[` ]/, "", cells[2])
        allowed[cells[2]] = cells[4]
    }
    next
}

FNR == 1 && row_of(FILENAME) == "" {
    complain("its folder has no row in docs/architecture.md")
}

/^#include / {
    split($0, parts, "[\"<>]")
    included = resolve(parts[2])
    checked += included != ""
    if (included != "" && !may_include(row_of(FILENAME), included)) {
        complain(row_of(FILENAME) " may not include " included)
    }
}

END {
    print checked + 0 " includes checked"
    exit failed || !checked
}
