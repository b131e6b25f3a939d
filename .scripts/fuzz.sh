# Each fuzzer keeps its corpus, and any input that broke it, in build/fuzz/runs.

seconds=${1-60}
need_count SECONDS "$seconds"

need_packages "${BUILD_PACKAGES[@]}" clang-22 libclang-rt-22-dev llvm-22
configure fuzz
compile fuzz

for fuzzer in build/fuzz/bin/fuzz-*; do
  folder=build/fuzz/runs/${fuzzer##*/}
  mkdir -p "$folder/corpus"
  cat protocol/examples/*.jsonl | split -l 1 - "$folder/corpus/example-"
  say "running $fuzzer for $seconds seconds"
  "$fuzzer" -max_total_time="$seconds" -artifact_prefix="$folder/" -print_final_stats=1 -verbosity=0 "$folder/corpus"
done
say "the fuzzers found nothing"
