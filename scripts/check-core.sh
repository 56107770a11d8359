#!/usr/bin/env bash
# Holds libamble to its promises: it calls only the parts of libc that give the same bits everywhere and
# touch no file, and it has no global state.
# Usage: scripts/check-core.sh LIBAMBLE.a
set -euo pipefail
library=$1

allowed='malloc|free|mem(chr|cmp|cpy|move|set)|str(n?cmp|r?chr|cspn|spn|len|str)|v?snprintf'
allowed+='|(sqrt|floor|ceil|fabs)f?|__stack_chk_fail|__(mem[a-z]+|v?snprintf)_chk|_GLOBAL_OFFSET_TABLE_'
calls=$(comm -23 <(nm -uj "$library" | sort -u) <(nm -gj --defined-only "$library" | sort -u) |
    grep -Evx "$allowed" || true)
state=$(objdump -t "$library" | awk '/ O \.t?(data|bss)/ && !/\.data\.rel\.ro/ { print $NF }')

[[ -z $calls ]] || echo "libamble must not call: ${calls//$'\n'/ }" >&2
[[ -z $state ]] || echo "libamble must have no global state: ${state//$'\n'/ }" >&2
[[ -z $calls$state ]] && echo "libamble calls only the plain parts of libc, and has no global state."
