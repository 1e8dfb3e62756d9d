#!/bin/sh
# Sourced by test scripts: runs checks, and ends with the line "N passed, N failed".

passed=0
failed=0

# check FUNCTION [ARGUMENT...] passes if every command of the function does. Its output is shown only if it fails.
# The calling script must not set -e.
check() {
    output=$(exec 2>&1; set -ex; "$@")
    # shellcheck disable=SC2181 # inside a condition, set -e would be ignored
    if [ $? = 0 ]; then
        passed=$((passed + 1))
        printf 'ok      %s\n' "$*"
    else
        failed=$((failed + 1))
        printf '%s\nFAILED  %s\n' "$(printf '%s\n' "$output" | tail -n 40)" "$*"
    fi
}

finish() {
    echo "$passed passed, $failed failed"
    [ "$failed" = 0 ]
}
