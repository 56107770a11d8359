#!/usr/bin/env bash
# Writes each block of code of one language in the README and the manual to a file, and lists those files.
# Usage: scripts/list-blocks.sh LANGUAGE FOLDER
set -euo pipefail
mkdir -p "$2"
rm -f "$2"/*."$1"
awk -v language="$1" -v folder="$2" '
    /^```/ && file { close(file); print file; file = "" }
    file { print > file }
    $0 == "```" language {
        page = FILENAME
        gsub(/.*\/|\.md$/, "", page)
        file = folder "/" page "-" FNR "." language
        if (language != "ts") printf "#line %d \"%s\"\n", FNR + 1, FILENAME > file
    }' README.md docs/*.md
