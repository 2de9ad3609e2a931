# Files as people really save them give the clean result, or name the cause.
# shellcheck disable=SC2016 # pipelines are given as text
load helpers

# Prints lines of FILE COMMAND, for every text reader.
readers() {
	brt2tsv -n 40 "$TRACE" >branches
	rewardstat <"$REWARDS" >episodes
	ibperf-avg <"$LST" >summary
	ibperf-avg --samples <"$LST" >samples
	table 'bytes|seconds' '1|1.5' '2|2.5' '4|4.5' >./times
	lines 'branches brt2tsv' 'episodes rewardstat' 'summary ibperf-avg' 'samples ibperf-avg' 'times factorparse --fit smpi/os'
	[ "${1-}" = tables ] || lines "$REWARDS rewardstat" "$DATA/factors/"{platform.xml,slips.txt}' factorparse --fix' \
		"$DATA/ib/"{lst-study,perftest-client,osu-latency,mpibench,mpigraph-two-runs}'.log ibperf-avg --all'
}

# changes_nothing FILTER [tables]
changes_nothing() {
	local file command
	while read -r file command; do
		try_sh "{ $1; } <\"\$0\" | $command" "$file"
		expect 0 "$($command <"$file")" || return
	done < <(readers "${2-}")
}

@test "CRLF, and CR alone" {
	changes_nothing 'sed "s/$/\r/"'
	changes_nothing 'tr "\n" "\r"'
}

@test "a byte-order mark" {
	changes_nothing 'printf "\xef\xbb\xbf"; cat'
}

@test "tabs turned to spaces, indentation and trailing blanks" {
	changes_nothing expand
	changes_nothing 'sed "s/^/    /"'
	changes_nothing 'sed "s/$/ \t/"'
}

@test "no-break spaces from a web page" {
	changes_nothing 'expand | sed "s/ /\xc2\xa0/g"'
}

@test "colour codes and a window title from a terminal capture" {
	changes_nothing 'printf "\033]0;title\a"; sed "s/.*/\x1b[1;32m&\x1b(B\x1b[m/"'
}

@test "blank lines, and no last newline" {
	changes_nothing 'echo; sed G'
	changes_nothing 'head -c -1'
}

@test "a table saved again by a spreadsheet" {
	changes_nothing 'mlr --itsv --ocsv --quote-all cat' tables
	changes_nothing 'sed "1s/.*/\U&/"' tables
	changes_nothing 'tr "\t" ";" | sed -E "s/([0-9])\.([0-9])/\1,\2/g; \$a;;;;"' tables
}

@test "decimal commas where a comma could be anything else are named" {
	try_sh 'ibperf-avg "$LST" | sed -E "s/([0-9])\.([0-9])/\1,\2/g" | ibperf-avg -H'
	expect 1 '' 'write numbers with a decimal point'
}

@test "UTF-16 is named" {
	while read -r file command; do
		for encoding in UTF-16 UTF-16LE UTF-16BE; do
			try_sh "iconv -t $encoding \"\$0\" >saved; $command saved" "$file"
			expect 1 ... "saved: UTF-16 text"
		done
	done < <(readers)
}

@test "accents in names" {
	lst_block 'nœud_é' 1.00 2.00 >'données.log'
	try_sh 'ibperf-avg --csv données.log | ibperf-avg --wide nœud_é:write'
	expect 0 "$(lines 'source|nœud_é' 'données.log|2')"
}

@test "a German locale" {
	localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
	german=(env LOCPATH="$PWD" LC_ALL=de_DE.UTF-8)
	equal "$("${german[@]}" printf %.1f 1)" 1,0
	while read -r file command; do
		try_sh '"${@:2}" $0 <"$1"' "$command" "$file" "${german[@]}"
		expect 0 "$($command <"$file")"
	done < <(readers && echo "$DUMP glsample2csv")
	try "${german[@]}" runfilters-drift <(lines 'x y' 'a 1.2') <(lines 'x y' 'a 1.5')
	expect 1 "$(lines 'x|figure|baseline|new|percent|verdict' 'a|y|1.2|1.5|25|up')"
}
