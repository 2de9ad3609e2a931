# shellcheck disable=SC2016 # pipelines are given as text
load helpers

# night DAY ARGUMENT...: with less environment than cron gives.
night() {
	env -i "$BUILD/bin/runfilters-nightly" --date "2027-01-$1" jobs run history "${@:2}"
}

# link MEAN: tonight's log.
link() {
	mkdir -p run && lst_block g 1.00 "$1" >run/a.log
	[ -e jobs ] || echo 'link *.log ibperf-avg' >./jobs
}

@test "three nights of all five logs: only the third has mail" {
	cp -r "$DATA" run && cp "$ROOT/scripts/examples/nightly.jobs" jobs
	try night 01
	expect 0 ''
	sed -i s/1502.25/1512.25/g run/ib/lst-study.log
	try night 02
	expect 0 ''
	sed -i 's/ 2990.75/ 1990.75/g; s/ 2989.75/ 1989.75/g' run/ib/lst-study.log
	truncate -s 6016 run/brt/boot.trace
	try night 03
	expect 1 "$(lines 'branches: failed, with status 1' \
		'|brt2tsv: brt/boot.trace: record 188 (byte 6000): cut after 16 bytes by the end of the input, with no tail; was the emulator killed?' \
		'link: drifted since 2027-01-02' '|source|test|series|metric|bytes|unit|figure|baseline|new|percent|verdict' \
		'|ib/lst-study.log|lst|receive_3|read|NA|MB/s|mean|2990.25|1990.25|-33.44|down')"
	equal "$(cd history/2027-01-03 && echo ./*.good)" './factors.good ./power.good ./rewards.good'
	try awk -F '\t' '$4 == "receive_3" && $5 == "read" { print $1, $9 }' history/*/link.tsv
	expect 0 "$(lines '2027-01-0'{'1 2990.25','2 2990.25','3 1990.25'})"
	equal "$(head -n 1 history/2027-01-01/power.tsv)" "$(table 'night|function|n|mean|stddev|min|max')"
}

@test "drift is reported until it is accepted" {
	link 100.00 && night 01
	link 50.00
	for day in 02 03; do
		try night $day
		expect 1 ...
		equal "$(printed | head -n 1)" 'link: drifted since 2027-01-01'
	done
	try night 03 --accept
	expect 0 ''
	try night 04
	expect 0 ''
	equal "$(names_in history/2027-01-03)" 'link.good link.tsv'
}

@test "a rerun of a night compares with its good table, and a later night is no baseline" {
	link 100.00 && night 05
	link 50.00
	try night 05
	expect 1 ...
	grep -q 100 history/2027-01-05/link.good
	try night 04
	expect 0 ''
}

@test "reruns neither creep nor lose a table" {
	link 100.00 && night 01
	link 96.00 && night 02
	link 92.00
	try night 02
	expect 1 ...
	equal "$(printed | head -n 1)" 'link: drifted since 2027-01-01'
	night 02 --accept
	try night 02
	expect 0 ''
	equal "$(names_in history/2027-01-02)" 'link.good link.tsv link.tsv.~1~'
	equal "$(tail -qn 1 history/2027-01-02/* | cut -f 9 | xargs)" '92 92 96'
}

@test "a drift line may have quotes and a comment" {
	lines "drift: --relative '1%' # tight" $'link *.log ibperf-avg\t{}' >./jobs
	link 100.00 && night 01
	link 98.00
	try night 02
	expect 1 ...
	printed | grep -q '100.98.-2.down'
}

@test "a failed result becomes the baseline only by name" {
	link 100.00 && echo 'Failed to stat on 1 nodes' >>run/a.log
	try night 01 --accept
	expect 1 ...
	equal "$(names_in history/2027-01-01)" 'link.failed link.log'
	try night 01 --accept=link
	expect 1 ...
	equal "$(names_in history/2027-01-01)" 'link.good link.log link.tsv'
}

@test "what fails a job, and what does not" {
	link 100.00
	printf '%s\r\n' 'none *.gone ibperf-avg' 'middle a.log false | ibperf-avg a.log' 'earlier a.log false; ibperf-avg {}' \
		'mute a.log true' 'short a.log sh -c "echo x; exec yes 1" | head -n 2' 'placed a.log ibperf-avg {} {} --by all' >./jobs
	try night 01
	expect 1 "$(lines 'none: failed, with status 1' '|no file matches *.gone' 'middle: failed, with status 1' \
		'earlier: failed, with status 1' 'mute: failed, its output is not a table' '|runfilters-nightly: -: empty input')"
	equal "$(cut -f 2 history/2027-01-01/short.tsv | xargs) $(cut -f 8 history/2027-01-01/placed.tsv | xargs)" 'x 1 n 2 2'
}

@test "names with blanks, quotes and a leading dash" {
	mkdir -p -- "-it's a run/a b"
	lst_block g 1.00 2.00 | tee -- "-it's a run/-\$(x).log" >"-it's a run/a b/\"c\".log"
	lines 'top *.log ibperf-avg --wide write' "deep 'a b/**/*.log' ibperf-avg --wide write" >'./-j obs'
	try runfilters-nightly -d 2027-01-01 -- '-j obs' "-it's a run" '-"his" tory'
	expect 0 ''
	equal "$(tail -qn 1 -- '-"his" tory'/*/*.tsv | cut -f 2-)" "$(table 'a b/"c".log|2' './-$(x).log|2')"
}

@test "the lock, and a rerun after kill -9" {
	link 100.00
	echo 'slow a.log sh -c "touch started; until [ -e go ]; do sleep 0.05; done; ibperf-avg a.log"' >>./jobs
	touch run/go && night 01 && rm run/go run/started
	start runfilters-nightly -d 2027-01-02 jobs run history
	nightly=$!
	await test -e run/started
	try night 02
	expect 2 '' 'another run holds the lock'
	kill -KILL $nightly
	wait $nightly && false
	touch run/go
	for _ in 1 2; do
		try night 02
		expect 0 ''
	done
	equal "$(cat history/*/*.tsv | grep write | cut -f 1 | xargs)" "$(echo 2027-01-0{1,1,2,2})"
	equal "$(names_in history)" '.lock 2027-01-01 2027-01-02'
}

@test "jobs run on another host, through an sshd on loopback" {
	ssh-keygen -q -t ed25519 -N '' -f host && ssh-keygen -q -t ed25519 -N '' -f user
	port=$(perl -MIO::Socket::INET -e 'print IO::Socket::INET->new(LocalAddr => "127.0.0.1", Listen => 1)->sockport')
	lines "ListenAddress 127.0.0.1:$port" "HostKey $PWD/host" "AuthorizedKeysFile $PWD/user.pub" 'PidFile none' \
		'StrictModes no' 'UsePAM no' 'PasswordAuthentication no' >sshd_config
	echo "[127.0.0.1]:$port $(<host.pub)" >known_hosts
	lines "Port $port" "IdentityFile $PWD/user" "UserKnownHostsFile $PWD/known_hosts" 'BatchMode yes' >ssh_config
	[ "$(id -u)" != 0 ] || mkdir -p /run/sshd
	serve /usr/sbin/sshd -D -f "$PWD/sshd_config" -E "$PWD/sshd.log"
	await grep -qs listening sshd.log

	link 100.00
	lines "link *.log ibperf-avg --tag \"via=\${SSH_CONNECTION%% *}\" --tag 'note=it'\\''s' --wide write" 'none *.gone cat' >./jobs
	try night 01 -- --sshlogin "1/ssh -F $PWD/ssh_config 127.0.0.1"
	expect 1 "$(lines 'none: failed, with status 1' '|no file matches *.gone')"
	equal "$(tail -n 1 history/2027-01-01/link.tsv)" "$(table "2027-01-01|127.0.0.1|it's|a.log|100")"
}

@test "trouble is 2" {
	link 100.00
	echo 'only two' >short && lines 'a b c' 'a b c' >twice && echo '../x a b' >escape && echo 'drift: -r 3' >slip
	usage_errors runfilters-nightly <<-'EOF'
		jobs run => give JOBFILE, RUN and HISTORY
		-d 2027-02-30 jobs run history => is not a date
		--accept=other jobs run history => no job is named other
		jobs nowhere history => no such directory
		short run history => short:1: not NAME PATTERN PIPELINE
		escape run history => escape:1: not NAME PATTERN PIPELINE
		slip run history => slip:1: runfilters-drift: -r: "3" is not a percentage
		twice run history => twice:2: a second job named a
		jobs run history -- --no-such-option => parallel failed
	EOF
}

@test "a missing package is named" {
	mkdir bin && ln -s /usr/bin/{bash,date,dirname,getopt,realpath} bin
	try env PATH="$PWD/bin" "$BUILD/bin/runfilters-nightly" jobs run history
	expect 2 '' 'install the package parallel'
	try env PATH="$PWD/bin" "$BUILD/bin/runfilters-plot"
	expect 1 '' 'install the package gnuplot-nox'
}
