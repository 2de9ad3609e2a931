# Threads change nothing but the time.  Sizes go by the build's blocks: `make
# check-threads` makes them tiny, and runs this file under ThreadSanitizer.
# shellcheck disable=SC2016 # pipelines are given as text
load helpers

SIZE=$((${BLOCK_SIZE:-131072} * 28))
# Large blocks have few seams, so the seeds are spent on tiny ones.
SEEDS=${SEEDS:-${BLOCK_SIZE:+3}}

# outcome WAY SEED JOBS COMMAND...: all that a run shows.
outcome() {
	local way=$1 seed=$2 jobs=$3
	shift 3
	case $way in
	file) "$@" -j "$jobs" "in/$seed" ;;
	pipe) "$@" -j "$jobs" < <(cat "in/$seed" 2>/dev/null) ;;
	files) "$@" -j "$jobs" in/{start,0,"$seed",start,missing,start,empty,"$seed",start} ;;
	esac >"$jobs.out" 2>"$jobs.err" && echo 0 >>"$jobs.err" || echo $? >>"$jobs.err"
	[ ! -d split ] || { find split -type f | sort | xargs -r -d '\n' tail -v -n +1 >>"$jobs.out" && rm -r split; }
}

# agree WAY SEED COMMAND...
agree() {
	local way=$1 seed=$2 jobs
	shift 2
	for jobs in 1 2 7; do
		outcome "$way" "$seed" $jobs "$@"
		[[ $(<$jobs.err) == ?(*$'\n')[012] ]] && cmp -s 1.out $jobs.out && cmp -s 1.err $jobs.err && continue
		echo "$* -j $jobs, $way, seed $seed:" && diff 1.out $jobs.out | head
		tail -v -n 60 1.err $jobs.err
		return 1
	done
}

# jobs_agree TOOL OPTIONS... <SOUND: for each set of options, on that input
# (seed 0) and on damaged copies of it.
jobs_agree() {
	local tool=$1 options seed ways=(file pipe files) words
	shift
	rm -rf in && mkdir in && cat >in/0 && head -n 30 in/0 | head -c 2912 >in/start && touch in/empty
	[ "$(wc -c <in/0)" -ge $((SIZE * 2 / 3)) ] # or no thread would start
	for options; do
		read -r -a words <<<"$options"
		agree file 0 "$tool" "${words[@]}"
		# A refusal would be the same for any -j too.
		[[ $(<1.err) == [01] && -s 1.out ]] || { echo "$tool $options does not take the sound input: $(<1.err)" && false; }
		read -r seed _ < <(cksum <<<"$options $(head -c 100 in/0 | cksum)")
		for _ in $(seq "${SEEDS:-1}"); do
			"$ROOT/test/damage" $((++seed)) <in/0 >"in/$seed"
			agree "${ways[seed % 3]}" "$seed" "$tool" "${words[@]}"
			rm "in/$seed"
		done
	done
}

long_trace() {
	perl -e 'srand 1; print "\xbe" x 16, map({ my $site = int rand 40;
		pack "Q<3 L<2", $_, 4096 + 8 * $site, 4096 + 8 * int rand 3, $site % 4 ? rand 2 : 1, $site % 4 ? 0 : (101, 203, 204)[$site % 3]
	} 0 .. $ARGV[0] / 32), "\xed" x 16' "$1"
}

@test "brt2tsv: traces" {
	long_trace "$SIZE" | jobs_agree brt2tsv '' '--csv --tag a=1 --addr dec' '--skip 300 --count 250' '--count 400' \
		'--type *.CBR --taken' --stats --by-pc --report --check --encode --encode=sbbt
	cat "$TRACE" "$TRACE" | repeat_to "$SIZE" | jobs_agree brt2tsv '--skip 2100' --by-pc
}

@test "brt2tsv: rows, SBBT and BT9" {
	long_trace $((SIZE * 2)) >trace
	brt2tsv --tag a=1 trace | jobs_agree brt2tsv '' '--skip 700 --count 500' --stats --by-pc --check --encode
	brt2tsv --csv trace | sed 's/$/\r/' | jobs_agree brt2tsv ''
	brt2tsv --encode=sbbt trace | jobs_agree brt2tsv '' '--skip 700 --count 500' --stats --encode=sbbt
	bt9_loop $((SIZE / 3)) | jobs_agree brt2tsv '' --stats
}

@test "brtsim" {
	long_trace "$SIZE" >trace
	jobs_agree brtsim '' '-p gshare:4,gshare:5,gshare:6,btb:4:2,ras:4,tage:8 --warmup 200' '--by-pc -p bimodal:4,ras:2' \
		'--window 150' '--missed -p bimodal:6' <trace
	brt2tsv trace | jobs_agree brtsim ''
	long_trace $((SIZE * 2)) | brt2tsv --encode=sbbt | jobs_agree brtsim '' '--window 150' '--by-pc -p gshare:8,tage:4,btb:4:2'
}

@test "glsample2csv" {
	repeat_to "$SIZE" <"$DUMP" | jobs_agree glsample2csv '' '--skip 11 --count 40' '--train -f glColor3b' '--train --ragged' \
		--summary --stats '--stats --percentiles 50' --params '--split split'
}

@test "rewardstat: logs" {
	repeat_to "$SIZE" <"$REWARDS" | jobs_agree rewardstat '' '--skip 20 --gamma 0.9' '--last 9' '--summary --percentiles 50' \
		'--summary --by source --last 9' '--summary --per-run --ci 90' --actions --classes --curve '--curve --bin 100' --report
}

@test "rewardstat: rows and monitor.csv" {
	repeat_to $((SIZE * 6)) <"$REWARDS" | rewardstat | jobs_agree rewardstat '' '--last 9' --summary --actions --curve
	monitor_log $((SIZE / 20)) | jobs_agree rewardstat '' '--summary --by run' '--summary --per-run --last 9' '--curve --bin 5k --ci 95'
}

@test "ibperf-avg: logs" {
	repeat_to "$SIZE" <"$LST" | jobs_agree ibperf-avg '' --samples '--by all --skip 2 --percentiles 50' '--wide send_1:write'
	for log in $(benchmark_logs); do
		repeat_to "$SIZE" <"$log" | jobs_agree ibperf-avg '--samples --all'
	done
	sed 'h; s/^/n1: /p; g; s/^/n2: /' "$DATA/ib/osu-latency.log" | repeat_to "$SIZE" | jobs_agree ibperf-avg --hosts
}

@test "ibperf-avg: rows" {
	repeat_to $((SIZE * 2)) <"$LST" | ibperf-avg --samples | jobs_agree ibperf-avg '' --samples '--skip 2 --unit GB/s --lst-mb mb' '--wide send_1:write'
	ibperf-avg <"$LST" | repeat_to "$SIZE" 1 | jobs_agree ibperf-avg '' '--by all'
}

@test "factorparse" {
	seq 1 7 $((SIZE * 2)) | jobs_agree factorparse '--eval smpi/os:0:1e-6:1e-9;900:2e-6:3e-9' '--eval smpi/bw-factor:0:0.5;900:0.7'
	awk -v n=$((SIZE / 12)) 'BEGIN { srand(1); while (n-- > 0) print (size = 1 + n % 40 * 50), 1 + size / 100 + rand() }' |
		jobs_agree factorparse '--fit smpi/os' '--fit smpi/os --residuals'
	seq $((SIZE / 12 + 20000)) | sed 's/.*/& 1&/' | jobs_agree factorparse '--fit smpi/os --breaks 100 --residuals'
	echo 'smpi/bw-factor:8:0.5;400000:0.9' | repeat_to "$SIZE" | jobs_agree factorparse --check --fix
	echo 'smpi/bw-factor:0:0.5;400000:0.9' | repeat_to "$SIZE" | jobs_agree factorparse ''
	echo 'smpirun --cfg=smpi/bw-factor:"0:0.5;400000:0.9" ./a' | repeat_to "$SIZE" | jobs_agree factorparse --scan
	{ echo '<platform>' && seq -f '<host id="n%.0f"><prop id="smpi/os" value="0:1:2"/></host>' $((SIZE / 60)) && echo '</platform>'; } |
		jobs_agree factorparse ''
}

@test "--fit joins the threads' times, and drops them all with a rejected input" {
	local times=$((SIZE / 10 | 1)) jobs
	seq $times | awk '{ print 1, $1; print 2, 2 * $1 }' >sound
	{ sed 's/$/000/' sound && head -c 70000000 /dev/zero | tr '\0' 1; } >rejected
	for jobs in 1 2 7; do
		try_sh 'factorparse -j $0 -H --fit smpi/os --residuals rejected sound | cut -f 1-3' $jobs
		expect 1 "$(lines "1|$times|$(((times + 1) / 2))" "2|$times|$((times + 1))")" 'the line reaches the limit'
	done
}

# Hosts over 40 nights.  Every ninth halves on the 30th.
long_history() {
	awk -v hosts=$((SIZE / 1000)) 'BEGIN { srand(1); print "night\thost\tmean"
		for (n = 0; n < 40; n++) for (h = 0; h < hosts; h++)
			printf "2027-%02d-%02d\tnode%d\t%.3f\n", 1 + n / 20, 1 + n % 20, h, (h % 9 || n < 30 ? 200 : 100) + rand() }'
}

@test "runfilters-drift" {
	long_history >history
	sed 's/\t200\./\t220./' history >baseline
	jobs_agree runfilters-drift --history '--peers host' baseline <history
}

@test "runfilters-plot" {
	awk -v n=$((SIZE / 12)) 'BEGIN { print "x,y,kind"; while (n-- > 0) print n "," n % 97 "," (n % 2 ? "a" : "b") }' |
		jobs_agree runfilters-plot '--script -x x -y y --by kind'
}

# Prints lines of FILE COMMAND, where FILE is large and COMMAND writes rows as it reads.
row_modes() {
	long_trace "$1" >trace
	brt2tsv trace >rows
	repeat_to "$1" <"$DUMP" >dump
	repeat_to "$1" <"$REWARDS" >rewards
	repeat_to "$1" <"$LST" >lst
	seq $(($1 / 6)) >sizes
	lines {trace,rows}' brt2tsv' 'trace brtsim --missed -p bimodal:6' 'dump glsample2csv' 'rewards rewardstat' \
		'lst ibperf-avg --samples' 'sizes factorparse --eval smpi/os:0:1:2'
}

without_threads() {
	[ -e no-threads.so ] || cc -shared -fPIC -o no-threads.so "$ROOT/test/stand-ins/no-threads.c"
	rm -f thread-wanted
	LD_PRELOAD=$PWD/no-threads.so "$@"
}

@test "large inputs want threads, and one that cannot start is no error" {
	needs_plain_build
	row_modes "$SIZE" >modes
	while read -r file command; do
		for input in "$file" "< <(cat $file)" "$file $file $file"; do
			without_threads try_sh "$command -j 7 $input | cksum"
			expect 0 "$(bash -c "$command -j 1 $input | cksum")"
			# A benchmark's log has state, so its threads take a file each.
			[[ $file == lst && $input != 'lst lst lst' ]] || [ -e thread-wanted ] || { echo "no thread for $command $input" && false; }
		done
		without_threads try_sh "$command -j 1 $file"
		expect 0 ...
		[ ! -e thread-wanted ]
	done <modes
}

@test "small inputs start no thread" {
	needs_plain_build
	for tool in $TOOLS; do
		without_threads try_sh '$0 -j 7 "$1" - "$1" <"$1"' "$tool" "$(sample_of "$tool")"
		expect 0 ...
		[ ! -e thread-wanted ]
	done
}

@test "a live pipe stays prompt after threads have started" {
	mkfifo live
	row_modes "$SIZE" >modes
	while read -r file command; do
		$command -j 1 <"$file" >want
		$command -j 7 <live >got 3>&- &
		exec 7>live
		cat "$file" >&7
		await cmp -s got want
		exec 7>&-
		wait $!
	done <modes
}

@test "short lines, whose records are many times their size, stay under that limit too" {
	needs_plain_build
	perl -e 'print "1\n" x 12e6' >sizes
	{ echo return && head -c 8000000 sizes; } >returns
	for command in 'factorparse --eval smpi/os:0:1:2 sizes' 'rewardstat returns'; do
		[ "$(peak_memory bash -c "exec $command -j 32")" -lt $(((16 + 4 * 32) * 1024)) ]
		equal "$($command -j 32 | cksum)" "$($command -j 1 | cksum)"
	done
}

@test "--fit's memory goes by the times that it keeps, not by the threads" {
	needs_plain_build
	awk 'BEGIN { for (i = 0; i < 2000000; i++) print 1 + i % 50000, 1 + i % 7 }' >timings
	[ "$(peak_memory factorparse -j 32 --fit smpi/os timings)" -lt $((2000000 * 40 / 1024 + (16 + 4 * 32) * 256)) ]
}

@test "row modes stay under 16 MiB, plus 4 MiB a thread" {
	needs_plain_build
	row_modes 48000000 >modes
	while read -r file command; do
		for jobs in 1 2 7; do
			for input in "$file" "- < <(cat $file)" "$file $file $file"; do
				peak=$(peak_memory bash -c "exec $command -j $jobs $input")
				[ "$peak" -lt $(((16 + 4 * jobs) * 1024)) ] || { echo "$command -j $jobs $input: $peak KiB" && false; }
			done
		done
	done <modes
}
