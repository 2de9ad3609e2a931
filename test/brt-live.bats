# The emulator is not packaged: test/stand-ins has one that writes a recorded trace.
# shellcheck disable=SC2016 # pipelines are given as text
load helpers

export NEMU=$ROOT/test/stand-ins/riscv64-nemu-interpreter

guest() {
	mkdir tmp
	export TMPDIR=$PWD/tmp
	echo "$1" >image
}

nothing_is_left() {
	await is_gone "$(<image.pid)"
	equal "$(ls -A tmp)" ''
	[ ! -e __all_branch.trace ]
}

@test "the table is the trace's, and the log goes elsewhere" {
	guest sound
	try brt-live -I 500 --log 'the log' "$NEMU" image -- --stats
	expect 0 "$(brt2tsv --stats "$TRACE")"
	equal "$(<'the log')" "$(lines "emulator log: -b $PWD/image -I 500" 'guest console')"
	nothing_is_left
}

@test "names with blanks, quotes and a leading dash" {
	guest sound
	cp "$NEMU" "./-it's nemu" && mv image './-"a" b'
	try brt-live -- "-it's nemu" '-"a" b' -- -H -n 1
	expect 0 "$(brt2tsv -H -n 1 "$TRACE")"
}

@test "a failed guest is a failure" {
	guest failing
	try brt-live "$NEMU" image -- --stats
	expect 1 "$(brt2tsv --stats "$TRACE")" 'failed, with status 1' 'guest console'
	nothing_is_left
}

@test "an emulator that dies before it opens the trace" {
	guest branchless
	try timeout 20 brt-live "$NEMU" image -- -H
	expect 1 '' 'failed, with status 134'
	nothing_is_left
}

@test "an emulator that is killed" {
	guest killed
	try brt-live "$NEMU" image -- -H
	expect 1 "$(brt2tsv -H -n 30 "$TRACE")" 'cut after 24 bytes' 'status 137'
	nothing_is_left
}

@test "a reader that has enough stops an endless guest" {
	guest endless
	try timeout 20 brt-live "$NEMU" image -- -H --count 3
	expect 0 "$(brt2tsv -H -n 3 "$TRACE")"
	nothing_is_left
	try_sh 'timeout 20 brt-live "$NEMU" image | head -n 1'
	expect 141 'index|pc|target|taken|type'
	nothing_is_left
}

@test "a signal leaves nothing behind" {
	guest silent
	for signal in INT TERM HUP; do
		rm -f image.pid
		start brt-live "$NEMU" image -- -o table
		await test -s image.pid
		kill -s $signal $!
		wait $! && false
		nothing_is_left
		equal "$(names_in .)" 'image image.pid tmp'
	done
}

@test "bad calls" {
	guest silent
	try timeout 20 brt-live "$NEMU" image -- --stats --by-pc
	expect 2 '' 'exclude each other'
	try brt-live no-emulator image
	expect 1 '' 'no such program'
	try brt-live "$NEMU" no-image
	expect 1 '' 'no-image: no such file'
	try brt-live --log image "$NEMU" image
	expect 2 '' 'would overwrite'
	equal "$(ls -A tmp)" ''
}
