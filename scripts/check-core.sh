#!/usr/bin/env bash
# Holds libamble to its promises: it calls only the parts of libc that give the same bits everywhere and
# touch no file, it has no global state, and none of its names can be a game's.
# Usage: scripts/check-core.sh LIBAMBLE.a
set -euo pipefail
library=$1

allowed='malloc|free|mem(chr|cmp|cpy|move|set)|str(n?cmp|r?chr|cspn|spn|len|str)|v?snprintf'
allowed+='|(sqrt|floor|ceil|fabs)f?|__stack_chk_fail|__(mem[a-z]+|v?snprintf)_chk|_GLOBAL_OFFSET_TABLE_'
calls=$(comm -23 <(nm -uj "$library" | sort -u) <(nm -gj --defined-only "$library" | sort -u) |
    grep -Evx "$allowed" || true)
state=$(objdump -t "$library" | awk '/ O \.t?(data|bss)/ && !/\.data\.rel\.ro/ { print $NF }')

strays=$(nm -gj --defined-only "$library" | grep -Ev '^(amb(le)?_|$)|:$' || true)

[[ -z $strays ]] || echo "libamble's names must begin with amb_ or amble_: ${strays//$'\n'/ }" >&2
[[ -z $calls ]] || echo "libamble must not call: ${calls//$'\n'/ }" >&2
[[ -z $state ]] || echo "libamble must have no global state: ${state//$'\n'/ }" >&2
[[ -z $calls$state$strays ]] && echo "libamble calls only the plain parts of libc, and has no global state."
