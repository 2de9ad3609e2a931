# Seeded properties.
# shellcheck disable=SC2016 # pipelines are given as text
load helpers

@test "numbers print as the shortest text that reads back, and read as the C library's" {
	try "$BUILD/unit/numbers"
	expect 0 ''
}

@test "sorting and medians agree with qsort" {
	try "$BUILD/unit/sort"
	expect 0 ''
}

@test "the vector code equals a plain loop, with and without SSE2" {
	for program in vectors vectors_portable; do
		try "$BUILD/unit/$program"
		expect 0 ''
	done
}

@test "output does not depend on how the input is split into reads" {
	{ head -c 1000 "$TRACE" && head -c 3216 "$TRACE" && tail -c 16 "$TRACE"; } >joined
	brt2tsv -n 50 --csv "$TRACE" | sed '1s/^/\xef\xbb\xbf/; s/$/\r/' >rows
	head -c 3000 "$DUMP" >dump
	brt2tsv -n 50 --encode=sbbt "$TRACE" >sbbt
	monitor_log 20 >monitor
	cat "$DATA"/ib/*.log >mixed
	while read -r file command; do
		want=$($command <"$file" 2>&1; echo "$?")
		for most in 1 7 300; do
			# shellcheck disable=SC2086 # a command and its options
			equal "$("$ROOT/test/feed" $most $command -j 1 <"$file" 2>&1; echo "$?")" "$want"
		done
	done <<-EOF
		joined brt2tsv
		rows brt2tsv
		dump glsample2csv
		sbbt brt2tsv
		$DATA/brt/loop.bt9 brt2tsv
		$REWARDS rewardstat
		monitor rewardstat
		mixed ibperf-avg --samples --all
		$DATA/factors/platform.xml factorparse
		$DATA/factors/run.sh.txt factorparse --scan
	EOF
}

# cuts_hide PATTERN COMMAND: only a cut line that matches gives a wrong last row.
cuts_hide() {
	needs_plain_build
	"$ROOT/test/cuts" "$2" >hidden
	equal "$(grep -v -E -e "$1" hidden)" ''
}

@test "a cut binary input gives a prefix of the rows" {
	cuts_hide '^$.' 'brt2tsv -H' < <(trace head '0 8 12 1 0' '1 16 4 0 102' tail head '0 4 4 1 1' tail)
	cuts_hide '^$.' 'brt2tsv -H' < <(brt2tsv -n 4 --encode=sbbt "$TRACE")
	cuts_hide '^$.' 'glsample2csv -H' < <(dump 'glA 1 GLint=5' 'glB 2')
}

@test "a cut text gives a wrong last row only where the man page says so" {
	cuts_hide 'C\.J$' 'brt2tsv -H' < <(table '0|0x18|0x2c|1|C.JR' '10|0x18|0x2c|1|P.CALL')
	cuts_hide '^similarity: [0-9.]+$' 'rewardstat -H' < <(episode '1.5, -10' '20.5, 30.25' "'1', '2'" 0.625 2.5 '1, 2' 3 0.75)
	cuts_hide '^$.' 'rewardstat -H' < <(monitor_log 2)
	cuts_hide '^$.' 'ibperf-avg -sH' < <(lst_block one 10.25 20.75 && lst_block two 30.25 40.75 | head -n 2)
	cuts_hide '^$.' 'ibperf-avg -sH' < <(head -n 6 "$DATA/ib/osu-latency.log")
	cuts_hide '^$.' 'ibperf-avg -sH' < <(sed -n '2p; 8,10p' "$DATA/ib/perftest-client.log")
	cuts_hide '^$.' 'ibperf-avg -sH' < <(sed '/^END/q' "$DATA/ib/mpigraph-two-runs.log")
	cuts_hide 'Ranks: 1$' 'ibperf-avg -sH' < <(head -n 5 "$DATA/ib/mpibench.log")
	cuts_hide '^$.' 'factorparse -H' <"$DATA/factors/platform.xml"
}

@test "binary to text to binary is byte-identical" {
	perl -e 'srand 1; my @types = (0 .. 4, 101 .. 105, 201, 203, 204);
		sub any { (int(rand 2**32) << 32 | int rand 2**32) >> rand 64 }
		print "\xbe" x 16, map({ pack "Q<3 L<2", any, any, any, rand 2, $types[rand @types] } 1 .. 20000), "\xed" x 16' >t
	for options in --tsv '--csv --addr dec' '-H --addr wide'; do
		try_sh 'brt2tsv $0 t | brt2tsv --encode | cmp - t' "$options"
		expect 0 ''
	done
}

@test "statistics stay right near 1e9 with a tiny spread" {
	# Three values 2^-10 apart, 10,000 times each.
	awk 'BEGIN { for (i = 0; i < 30000; i++) printf "%d lst g read NA MiB/s 1 %.10f\n", i % 7, 1e9 + i % 3 / 1024 }' >samples
	awk 'BEGIN { printf "30000\t1000000000.0009765625\t%.17g\n", sqrt(20000 / 29999) / 1024 }' >want
	ibperf-avg -H --by all samples | cut -f 7-9 >direct
	nearly_equal direct want 1e-12
	ibperf-avg samples | ibperf-avg -H --by all | cut -f 7-9 >pooled
	nearly_equal pooled want 1e-6
}

@test "a fit's medians equal Miller's, also among ties" {
	awk 'BEGIN { srand(1); for (size = 1; size <= 200; size++) for (i = 0; i < size; i++)
		print size, size % 5 ? 1 + int(rand() * (size % 3 ? 999 : 3)) : i + 1 }' >./times
	try_sh 'factorparse -H --fit smpi/os --residuals times | cut -f 1,3'
	expect 0 "$(mlr --inidx --ifs ' ' --onidx --ofs tab stats1 -i -a p50 -f 2 -g 1 times)"
}

@test "percentiles equal those of sort" {
	awk 'BEGIN { srand(1); for (i = 0; i <= 1000; i++) print "a lst g read NA MiB/s 1", int(rand() * 2e6 - 1e6) / 4 }' >samples
	try_sh 'ibperf-avg -H --percentiles 0,10,50,99.9 samples | cut -f 12- | xargs'
	expect 0 "$(cut -d ' ' -f 8 samples | sort -g | sed -n '1p; 101p; 501p; 1000p' | xargs)"
}
