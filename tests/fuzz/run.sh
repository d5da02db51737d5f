#!/bin/sh
# run.sh BUILD JOBS SECONDS [FORMAT...]: fuzzes each format, or all, for that long. The corpus is kept in BUILD for
# the next run, and so is any input that crashes, hangs or takes too much memory.
set -eu
fuzzer=$1/retroraster-fuzz
export fuzzer folder="$1/corpus" seconds="$3"
jobs=$2
shift 3
formats=${*:-$("$fuzzer")}

echo "$formats" | xargs -P "$jobs" -n 1 sh -c '
    mkdir -p "$folder/$0"
    if "$fuzzer" --format="$0" -max_total_time="$seconds" -timeout=20 -max_len=65536 -malloc_limit_mb=1024 \
        -artifact_prefix="$folder/$0-" "$folder/$0" >"$folder/$0.log" 2>&1; then
        echo "$0: clean; $(tail -n 1 "$folder/$0.log")"
    else
        echo "$0: FAILED; see $folder/$0.log"
        exit 1
    fi'
