# The rules of runfilters(7), over all five tools.
# shellcheck disable=SC2016 # pipelines are given as text
load helpers

@test "--help fits a screen and ends with two examples; --version" {
	for program in $TOOLS $SCRIPTS; do
		try "$program" --help
		expect 0 ...
		[ "$(printed | wc -l)" -le 24 ]
		[ "$(printed | wc -L)" -le 80 ]
		equal "$(printed | tail -n 3 | head -n 1)" Examples:
		try "$program" --version
		expect 0 "$program (runfilters) $(sed -n 's/^VERSION = //p' "$ROOT/Makefile")"
		try "$program" --no-such-option
		expect 2 '' "$program: unrecognized option"
	done
}

@test "bad shared options" {
	for tool in $TOOLS; do
		usage_errors "$tool" <<-'EOF'
			--csv --tsv => exclude each other
			--digits 0 => is not a number from 1 to 17
			--tag novalue => is not NAME=VALUE
			--tag a=1 --tag a=2 => is already a column
			--output= => the file name is empty
		EOF
		try "$tool" --tag "$("$tool" --tsv "$(sample_of "$tool")" | sed -n '1s/\t.*//p')=1" </dev/null
		expect 2 '' 'is already a column'
	done
}

@test "a file, - and standard input are alike, and -H drops one line" {
	for tool in $TOOLS; do
		cp "$(sample_of "$tool")" ./-x
		"$tool" <./-x >want
		try_sh 'cat ./-x | $0 -' "$tool"
		expect 0 "$(<want)"
		try_sh '$0 -H -- -x | sed "s/^-x/-/"' "$tool"
		expect 0 "$(tail -n +2 want)"
	done
}

@test "Miller finds the same cells in CSV and in TSV" {
	for tool in $TOOLS; do
		options=(--tag $'note=a,"b"\tc\nd\\' "$(sample_of "$tool")")
		try_sh '$0 --csv "$@" | mlr --icsv --ojsonl fill-empty -v NA' "$tool" "${options[@]}"
		expect 0 "$("$tool" --tsv "${options[@]}" | mlr --itsv --ojsonl cat)"
	done
}

@test "text is escaped in TSV, and is no formula in CSV" {
	for tool in $TOOLS; do
		try_sh '$0 -H --tsv --tag "a=$1" --tag b= "$2" | cut -f 1,2 | uniq' "$tool" $'\t\n\r\\' "$(sample_of "$tool")"
		expect 0 '\t\n\r\\|NA'
		try_sh '$0 -H --csv --tag a==1 --tag b=+x --tag c=-x --tag d=@x --tag e=-1.5 --tag f=- "$1" | cut -d , -f 1-6 | uniq' \
			"$tool" "$(sample_of "$tool")"
		expect 0 "'=1,'+x,'-x,'@x,-1.5,-"
	done
}

@test "text longer than the output's buffer" {
	long=$(head -c 100000 /dev/zero | tr '\0' x)
	try_sh 'ibperf-avg -H --tag "a=$0" --tag "b=$0" "$LST" | cut -f 2 | uniq' "$long"
	expect 0 "$long"
}

@test "compressed files are read through their programs, and named when piped" {
	for tool in $TOOLS; do
		for pair in gz=gzip xz=xz zst=zstd bz2=bzip2; do
			file="it's \$x.${pair%=*}"
			"${pair#*=}" -c <"$(sample_of "$tool")" >"$file"
			try_sh '$0 --tsv "$1" | cut -f 2-' "$tool" "$file"
			expect 0 "$("$tool" --tsv <"$(sample_of "$tool")" | cut -f 2-)"
			try "$tool" -H <"$file"
			expect 1 '' "-: compressed with ${pair#*=}"
		done
	done
}

@test "leaving a compressed file early is no failure" {
	for _ in {1..100}; do cat "$TRACE"; done | gzip -1 >t.gz
	try_sh 'brt2tsv -H --count 1 t.gz | cut -f 1'
	expect 0 625145
}

@test "empty input and another format fail, even under -k, with one message" {
	seq -f 'line %g of some prose' 3000 >prose
	perl -e 'srand 1; print map { chr rand 256 } 1 .. 50000' >noise
	for tool in $TOOLS; do
		try "$tool" -k </dev/null
		expect 1 ... "$tool: -: empty input"
		equal "$(printed | wc -l)" 1
		for file in prose noise; do
			try "$tool" -kH $file
			expect 1 '' "$tool: $file: "
			equal "$(wc -l <"$BATS_TEST_TMPDIR/stderr")" 1
		done
	done
}

@test "-o replaces a file only with a whole, successful result" {
	for tool in $TOOLS; do
		head -c -30 "$(sample_of "$tool")" >./cut
		echo earlier >out && chmod 640 out
		try "$tool" -o out cut
		expect 1 '' "$tool: cut"
		equal "$(<out) $(names_in .)" 'earlier cut out'
		try "$tool" -k -o out cut
		expect 0 '' "$tool: cut"
		equal "$(<out)" "$("$tool" cut 2>/dev/null)"
		equal "$(stat -c %a out)" 640
	done
}

@test "-o follows links, writes a FIFO directly, and spares its input" {
	mkdir dir && ln -s ../target dir/link && mkfifo fifo
	for tool in $TOOLS; do
		cp "$(sample_of "$tool")" in
		"$tool" -o dir/link in
		[ -L dir/link ]
		equal "$(<target)" "$("$tool" in)"
		"$tool" -o fifo in 3>&- &
		equal "$(cat fifo)" "$(<target)"
		for call in '-o in in' '-o in <in' 'in >>in'; do
			try_sh "$tool $call"
			expect 2 '' 'is both an input and the output'
			cmp in "$(sample_of "$tool")"
		done
		try "$tool" -o no/where in
		expect 1 '' 'no/where: cannot write'
	done
}

@test "rows leave as soon as the input would block" {
	mkfifo live
	brt2tsv "$TRACE" >rows
	echo 0:1 >./strings && seq 9 >sizes
	while read -r file command; do
		$command <"$file" >want
		$command <live >got 3>&- &
		exec 7>live
		cat "$file" >&7
		await cmp -s got want
		exec 7>&-
		wait $!
	done <<-EOF
		$TRACE brt2tsv
		rows brt2tsv
		$DUMP glsample2csv
		$REWARDS rewardstat
		$LST ibperf-avg --samples
		strings factorparse
		sizes factorparse --eval smpi/os:0:1:2
	EOF
}

@test "an input is neither appended to nor split over" {
	cp "$TRACE" trace
	try_sh 'brt2tsv --encode trace >>trace'
	expect 2 '' 'both an input and the output'
	cmp trace "$TRACE"
	mkdir dir && dump 'glFinish 5' | tee kept >dir/glFinish.csv
	try glsample2csv --split dir dir/glFinish.csv
	expect 2 '' 'both an input and the output'
	cmp kept dir/glFinish.csv
}

@test "a lone quote in a tag does not join two cells" {
	try_sh 'brt2tsv -n 1 --tag a=\"x --tag b=y\" "$TRACE" | brt2tsv -H | cut -f 1,2'
	expect 0 '"x|y"'
}

@test "repeated damage is counted" {
	try brt2tsv -s <(trace head '0 1 2 1 '{500..599} tail)
	expect 1 ... 'unknown branch type 504' '95 more like this'
	equal "$(wc -l <"$BATS_TEST_TMPDIR/stderr")" 6
}

@test "messages show control bytes as text" {
	try brt2tsv -H $'no\033[2Jfile'
	expect 1 '' 'no\033[2Jfile: cannot read: No such file'
}

@test "--progress" {
	for tool in $TOOLS; do
		try "$tool" --progress "$(sample_of "$tool")"
		expect 0 "$("$tool" "$(sample_of "$tool")")" "$tool: 0." 'MiB/s, 0 s left'
	done
}

@test "progress starts by itself on a terminal, after two seconds" {
	try script -qec "{ cat '$LST'; sleep 2.5; cat '$LST'; } | ibperf-avg >out" /dev/null </dev/null
	expect 0 ...
	printed | grep -q 'ibperf-avg: 0.0 MiB, '
	try script -qec "ibperf-avg '$LST' >out" /dev/null </dev/null
	expect 0 ''
}

@test "tags of later inputs: in any order, absent, or new" {
	brt2tsv -n 1 --tag a=1 --tag b=2 "$TRACE" >ab
	brt2tsv -n 1 --tag b=4 --tag a=3 "$TRACE" >ba
	try_sh 'brt2tsv -n 1 ab ba "$TRACE" | cut -f 1-3'
	expect 0 "$(lines 'a|b|index' {'1|2','3|4','NA|NA'}'|625145')"
	try_sh 'brt2tsv -H -n 1 "$TRACE" ab | cut -f 1'
	expect 1 625145 "ab: the tag column 'a' is not in the first input"
}

@test "tables read back: columns by name" {
	try brt2tsv -H < <(lines 'type taken target pc index extra' 'C.J 1.0 16 8 5 x')
	expect 0 '5|0x8|0x10|1|C.J'
	try brt2tsv -H < <(lines 'index pc target type' '5 8 16 C.J')
	expect 1 '' "the table has no column 'taken'"
	try brt2tsv -H < <(lines 'index pc pc target taken type' '5 8 9 16 1 C.J')
	expect 1 '' "two columns are named 'pc'"
}

@test "awkward tags survive the way back, in both formats" {
	for format in --csv --tsv; do
		try_sh 'brt2tsv -n 1 $0 --tag "t=$1" "$TRACE" | brt2tsv -H | cut -f 1' $format $'=a, "b"\nc\\d\te'
		expect 0 '=a, "b"\nc\\d\te'
	done
}
