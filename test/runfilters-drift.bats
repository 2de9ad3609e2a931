# shellcheck disable=SC2016 # pipelines are given as text
load helpers

# summary NAME ROW...
summary() {
	table 'metric|n|mean|stddev' "${@:2}" >"$1"
}

moved() {
	runfilters-drift "$@" | tail -n +2 | cut -f 1 | xargs -r
}

@test "the tools' own tables need no option" {
	while read -r file command; do
		$command --tag date=1 "$file" >old
		cp "$file" renamed
		$command --tag date=2 renamed >new
		try runfilters-drift old new
		expect 0 ''
		sed -i '$d' new
		try_sh 'runfilters-drift old new | tail -n +2 | grep -o "NA.NA.NA.NA.vanished"'
		expect 1 'NA|NA|NA|NA|vanished'
	done <<-EOF
		$TRACE brt2tsv --stats
		$TRACE brt2tsv --by-pc
		$DUMP glsample2csv --stats
		$DUMP glsample2csv --summary
		$REWARDS rewardstat --summary
		$REWARDS rewardstat --actions
		$REWARDS rewardstat --curve
		$LST ibperf-avg
		$DATA/factors/platform.xml factorparse
	EOF
}

@test "each verdict" {
	summary old 'same|9|100|1' 'edge|9|100|1' 'rose|9|-100|1' 'fell|9|8|1' 'zero|9|0|1' 'lost|9|1|1' 'gone|9|1|1'
	summary new 'born|9|1|1' 'fell|9|6|1' 'same|2|100.0|7' 'edge|9|105|1' 'rose|9|-90|1' 'zero|9|1|1' 'lost|0|NA|NA'
	for awk in mawk gawk; do
		mkdir $awk && ln -s "$(command -v $awk)" $awk/awk
		PATH=$PWD/$awk:$PATH try runfilters-drift old - <new
		expect 1 "$(lines 'metric|figure|baseline|new|percent|verdict' 'born|NA|NA|NA|NA|appeared' 'fell|mean|8|6|-25|down' \
			'rose|mean|-100|-90|10|up' 'zero|mean|0|1|NA|up' 'lost|mean|1|NA|NA|changed' 'gone|NA|NA|NA|NA|vanished')"
	done
}

@test "tolerances" {
	summary old 'steady|100|1000|10' 'noisy|2|10|3' 'single|1|100|NA'
	summary new 'steady|100|1010|10' 'noisy|2|5|4' 'single|1|106|NA'
	while IFS='=' read -r want options; do
		read -r -a words <<<"$options"
		equal "$options: $(moved "${words[@]}" old new)" "$options: $want"
	done <<-'EOF'
		noisy single=
		steady noisy single=--relative 0.5%
		noisy=-r 6%
		steady single=--absolute 5
		single=-a 5 -r 2%
		steady single=--errors 3
		steady noisy single=--errors 1.4
		single=--only up
		noisy=--only down
		noisy=--columns stddev
	EOF
}

@test "kernel addresses are keys as text" {
	table 'pc|executions' '18446744071562067968|1' '18446744071562067970|5' >old
	table 'pc|executions' '18446744071562067970|5' '18446744071562067968|1' >new
	try runfilters-drift old new
	expect 0 ''
}

@test "other tables: text is a key, or --keys says" {
	lines 'watts,node' '1,"a, b"' '2,c' >old
	printf '\xef\xbb\xbfwatts;node\r\n2,0;c\r\n1,5;a, b\r\n' >new
	try runfilters-drift old new
	expect 1 "$(lines 'node|figure|baseline|new|percent|verdict' 'a, b|watts|1|1.5|50|up')"
	try runfilters-drift --keys x <(lines 'x y' '1 5' '2 6') <(lines 'x y' '2 6' '1 5')
	expect 0 ''
}

@test "a figure in front is no tag, and a tag named like a key is one" {
	for name in mean gigabits; do
		try runfilters-drift <(lines "$name series" '15.5 a') <(lines "$name series" '31 a')
		expect 1 "$(lines 'series|figure|baseline|new|percent|verdict' "a|$name|15.5|31|100|up")"
	done
	try runfilters-drift <(ibperf-avg --tag host=n1 --tag name=x --tag gamma=0.5 "$LST") \
		<(ibperf-avg --tag host=n2 --tag name=x --tag gamma=0.9 "$LST")
	expect 0 ''
	try runfilters-drift <(glsample2csv --train -f glColor3b --tag c=1 "$DUMP") <(glsample2csv --train -f glColor3b --tag c=2 "$DUMP")
	expect 0 ''
}

@test "awkward file names" {
	summary "-it's a=b" 'x|1|1|NA' && summary 'v=\t"' 'x|1|1|NA'
	try runfilters-drift -- "-it's a=b" 'v=\t"'
	expect 0 ''
}

@test "trouble is 2" {
	summary good 'x|1|1|NA' && summary ragged 'x|1' && touch empty && tail -n 1 good >headless
	brt2tsv --stats "$TRACE" >other
	gzip <good >packed && iconv -t UTF-16 good >wide
	usage_errors runfilters-drift <<-'EOF'
		good => give two tables
		good missing => missing: no such file
		good empty => empty: empty input
		good ragged => ragged:2: 2 columns under a header of 4
		good headless => the first line is not a header
		good other => the tables differ in kind
		good packed => compressed or binary
		good wide => UTF-16
		--keys what good good => no column "what"
		--relative 0.05 good good => is not a percentage
		--only left good good => is not up or down
	EOF
}
