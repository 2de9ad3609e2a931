# shellcheck disable=SC2016 # pipelines are given as text
load helpers

# shows PIPELINE TEXT...: as SVG, under both awks, the chart has each text as a label.
shows() {
	local awk text
	for awk in mawk gawk; do
		mkdir -p $awk && ln -sf "$(command -v $awk)" $awk/awk
		PATH=$PWD/$awk:$PATH try_sh "$1 | runfilters-plot --svg ${OPTIONS-}"
		expect 0 ...
		for text in "${@:2}"; do
			printed | grep -qF ">$text<" || { echo "no label $text" && return 1; }
		done
	done
}

@test "the suite's tables need no option" {
	shows 'rewardstat --curve --by program "$DATA"/reward/*/' episode 'mean return' md5sum sort
	printed | grep -q '<polygon'
	shows 'rewardstat --actions "$REWARDS"' count NOP FIL
	shows 'rewardstat --summary --by program "$DATA"/reward/*/' 'mean (return)' 'mean (failed)' md5sum
	shows 'ibperf-avg "$DATA/ib/osu-latency.log"' bytes 'latency (us)' 1Mi
	shows 'cat "$DATA"/ib/{osu-latency,perftest-client}.log | ibperf-avg' 'mean (us)' 'mean (MiB/s)'
	shows 'ibperf-avg --samples "$LST"' sample 'send_1 write'
	shows 'ibperf-avg "$LST"' receive_3 read write
	shows 'ibperf-avg "$DATA/ib/osu-latency.log" | factorparse --fit smpi/os --residuals' measured fitted seconds
	shows 'for day in 1 2; do rewardstat --curve --tag night=2027-01-0$day "$REWARDS"; done' episode 2027-01-02
	shows 'ibperf-avg --tag night=2027-01-01 "$DATA/ib/osu-latency.log"' bytes
	shows 'brt2tsv --by-pc "$TRACE" | sed -n 1,3p' pc executions
	shows 'printf "conf_file,send_1\nfast.conf,2\n"' fast.conf send_1
	shows 'glsample2csv --stats "$DUMP"' glClearColor 'mean power'
	shows 'for day in 1 2; do brt2tsv --stats --tag night=2027-01-0$day "$TRACE"; done' 2027-01-02 executions P.RET
}

@test "the points are the table's" {
	try_sh 'runfilters-plot -x a -y c --script | sed -n "/<< END/,/^END/p" | cut -d " " -f 1,2' < <(lines a,b,c 1,7,10 2,8, 3,9,0.5)
	expect 0 "$(lines '$data_1_1 <<' '1 10' '3 0.5' END)"
}

@test "text by default, and the format by the file's name" {
	lines 'x y' '1 2' >table
	try runfilters-plot -x x -y y --size 40x12 --title Hello table
	expect 0 ...
	equal "$(printed | sed -n '1s/^ *//p')" Hello
	[ "$(printed | wc -L)" -le 40 ]
	runfilters-plot -x x -y y -o a.png table
	equal "$(head -c 4 a.png | tail -c 3)" PNG
	cp table "./-it's" && runfilters-plot -x x -y y -o "-a b'.svg" -- "-it's"
	grep -q '<svg' "./-a b'.svg"
}

@test "labels from data stay text" {
	labels=('`touch ran`' "'.system('touch ran').'" '"; system "touch ran' '@macro %s_{1}' 'END' "end\\" "x''; system 'touch ran' #" 'a\n\"1')
	{ table 'who|`touch ran`' && table "${labels[@]/%/|1}"; } >labels
	OPTIONS='-x who -y "\`touch ran\`"' shows 'cat labels' "${labels[@]}"
	OPTIONS='-x "\`touch ran\`" -y "\`touch ran\`" --by who' shows 'cat labels' "${labels[@]}"
	OPTIONS='-x a -y b --title "</text>&"' shows 'printf "a b\n1 2\n"' '&lt;/text>&amp;'
	[ ! -e ran ]
}

@test "a failure leaves the earlier chart" {
	echo earlier >chart.svg
	try runfilters-plot -o chart.svg < <(lines 'x y' '1 2')
	expect 1 '' 'choose the axes with -x and -y, among x y'
	try runfilters-plot -x x -y z -o chart.svg < <(lines 'x y' '1 2')
	expect 1 '' 'no column "z"'
	try runfilters-plot -x x -y y -o chart.svg < <(lines 'x y' '1 NA')
	expect 1 '' 'no number to plot'
	try runfilters-plot -o chart.svg < <(ibperf-avg "$DATA/ib/osu-latency.log" "$LST")
	expect 1 '' 'some rows have a size and some have none'
	try runfilters-plot -x x -y y -o chart.svg < <(table 'x|y' '1|2' '2|2,5')
	expect 1 '' 'y "2,5" is not a number; write a decimal point'
	try runfilters-plot -o chart.svg chart.svg
	expect 2 '' 'is also an input'
	equal "$(<chart.svg) $(ls -A)" 'earlier chart.svg'
}
