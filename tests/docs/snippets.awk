# Checks that each code block of the Markdown files is an excerpt of the file named in the comment above it,
# <!-- from: PATH -->, which is compiled or run by a test. Indentation and blank lines do not count, and a line of
# "..." skips lines. Blocks of sh or text need no source. Also checks that links to files lead somewhere.

function trim(line) {
    gsub(/^[ \t]+|[ \t\r]+$/, "", line)
    return line
}

function complain(what) {
    print FILENAME ":" FNR ": " what
    failed = 1
}

function read_source(path,    line, text) {
    text = "\n"
    while ((getline line < path) > 0) {
        if (trim(line) != "") text = text trim(line) "\n"
    }
    close(path)
    return text
}

# Finds the lines gathered so far in what is left of the source, and goes on after them.
function find_run(    at) {
    at = index(rest, "\n" run)
    if (!at) complain("the block that ends or breaks here is not in " source)
    rest = substr(rest, at + length(run))
    run = ""
}

function check_links(line,    target, folder) {
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    while (match(line, /\]\([^)#:]+[)#]/)) {
        target = folder substr(line, RSTART + 2, RLENGTH - 3)
        line = substr(line, RSTART + RLENGTH)
        if (system("test -e '" target "'") != 0) complain("there is no " target)
    }
}

/^ *```/ && !inside {
    inside = 1
    source = previous ~ /^ *<!-- from: .* -->$/ ? previous : ""
    gsub(/^ *<!-- from: | -->$/, "", source)
    if (source != "") {
        rest = read_source(source)
        checked++
    } else if ($0 !~ /```(sh|text)$/) {
        complain("this block names no source")
    }
    next
}
/^ *```/ {
    if (source != "") find_run()
    inside = 0
}
inside && source != "" && trim($0) == "..." { find_run(); next }
inside && source != "" && trim($0) != "" { run = run trim($0) "\n" }
!inside { previous = $0; check_links($0) }

END {
    print checked + 0 " snippets checked"
    exit failed || !checked
}
