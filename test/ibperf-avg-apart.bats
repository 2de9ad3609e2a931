# Experiments, writers and programs are kept apart, and failures are loud.
# shellcheck disable=SC2016 # pipelines are given as text
load helpers

IB=$DATA/ib

# means OPTION...: test, series, metric, bytes, unit, n and mean.
means() {
	ibperf-avg -H "$@" | cut -f 2-8
}

# perftest BANNER MEAN [SETTING]...; with no MEAN, no row.
perftest() {
	lines "                    $1 Test" "${@:3}" ------- \
		' #bytes     #iterations    BW peak[Gb/sec]    BW average[Gb/sec]   MsgRate[Mpps]'
	[ -z "$2" ] || lines " 65536      5000             400.00             $2		   0.750000" -------
}

server() {
	echo '* Waiting for client to connect... *' && perftest "$@"
}

# osu TITLE FIGURE [COMMENT]...
osu() {
	lines "# OSU $1 Test v7.4" "${@:3}" '# Size          Latency (us)' && printf '%-10d%18.2f\n' 8 "$2"
}

# The lines of two files in turn, each behind its tag.
interleave() {
	paste -d '\n' <(sed "s|^|$1|" "$2") <(sed "s|^|$3|" "$4")
}

@test "perftest: the device and each setting that is not the usual one" {
	perftest 'RDMA_Write Post List BW' 1.00 $' Dual-port       : OFF\t\tDevice         : mlx5_3' \
		$' Number of qps   : 4\t\tTransport type : IB' $' Connection type : UC\t\tUsing SRQ      : OFF' ' TX depth        : 16' \
		' Post List       : 8' ' Recv Post List  : 2' ' Mtu             : 1024[B]' ' Max inline data : 64[B]' >log
	perftest 'RDMA_Write BW' 2.00 ' Number of qps   : 1' ' Connection type : RC' ' TX depth        : 128' ' Max inline data : 0[B]' >>log
	for prefix in '' '3: ' $'job a\t' '05:30:01 INFO '; do
		try means < <(sed "s/^/$prefix/" log)
		expect 0 "$(lines 'rdma_write_post_list_bw|mlx5_3/connection=UC/qps=4/mtu=1024/tx_depth=16/post_list=8/inline=64|bandwidth|65536|Gb/s|1|1' \
			'rdma_write_bw|NA|bandwidth|65536|Gb/s|1|2')"
	done
	for depth in 1 128; do
		lines ' Send Latency Test' " TX depth : $depth" ' #bytes #iterations t_avg[usec]' ' 2 1000 1.50'
	done >log
	try_sh 'ibperf-avg -H log | cut -f 3'
	expect 0 "$(lines NA tx_depth=128)"
}

@test "OSU: settings, and titles that differ only in punctuation" {
	try_sh 'ibperf-avg -H | cut -f 2,3,8' < <(
		osu 'MPI-CUDA Latency' 1 '# Send Buffer on HOST (H) and Receive Buffer on HOST (H)'
		osu 'MPI-CUDA Latency' 2 '# Send Buffer on DEVICE (D) and Receive Buffer on HOST (H)' '# Datatype: MPI_INT.'
		osu 'MPI_Put Latency' 3 '# Window creation: MPI_Win_allocate' '# Synchronization: MPI_Win_flush'
		osu 'MPI_Put Latency' 4 '# Window creation: MPI_Win_create_dynamic' '# Synchronization: MPI_Win_lock/unlock'
		osu 'MPI_Put Latency' 5 '# Rank 0 Memory on DEVICE (D) and Rank 1 Memory on DEVICE (D)' '# Synchronization: MPI_Win_post/start/complete/wait'
		osu 'UPC Gather Latency' 6 '# [ pairs: 2 ] [ window size: 64 ]'
		osu 'UPC++ Gather Latency' 7 '# [ pairs: 2 ] [ window size: 8 ]'
	)
	expect 0 "$(lines 'osu_mpi_cuda_latency|'{'NA|1','MPI_INT/buffers=DH|2'} \
		'osu_mpi_put_latency|'{'NA|3','win=dynamic/sync=lock|4','buffers=DD/sync=pscw|5'} \
		'osu_upc_gather_latency|pairs=2|6' 'osu_upcpp_gather_latency|pairs=2/window=8|7')"
}

@test "OSU: non-blocking collectives, any percentile, and -D" {
	try_sh 'ibperf-avg -H | cut -f 4-6,8' < <(lines '# OSU MPI Non-blocking Barrier Latency Test v5.7' '# Overall = Coll. Init + Compute + MPI_Test + MPI_Wait' \
		'   Overall(us)   Compute(us)   Pure Comm.(us)   Overlap(%)' '   9.00   6.00   5.00   40.00')
	expect 0 "$(lines 'overall|NA|us|9' 'latency|NA|us|5' 'overlap|NA|%|40')"
	try_sh 'ibperf-avg -aH | cut -f 4,5,8' < <(lines '# Size  Avg Latency(us)  P7 Tail Lat(us)  Transmit Size' '8  2.00  1.00  4')
	expect 0 "$(lines 'latency|8|2' 'latency_p7|8|1')"
}

@test "OSU: mbw_mr -V, osu_init and OpenSHMEM's rates" {
	try ibperf-avg -H --wide window=1:bandwidth@2,pairs=1:bandwidth@2,window=128:message_rate@1 <"$IB/osu-windows.log"
	expect 0 '-|0.46|11.67|6063994.09'
	try means < <(lines '# OSU MPI Hello World Test v7.4' 'This is a test with 4 processes' \
		'# OSU MPI Init Test v7.4' 'nprocs: 4, min: 260 ms, max: 280 ms, avg: 270 ms' \
		'# OSU OpenSHMEM Put Message Rate Test v7.4' '# Size    Messages/s' '1    900.50' \
		'# OSU OpenSHMEM Atomic Operation Rate Test v7.4' '# Operation   Million ops/s   Latency (us)' 'shmem_int_add  4.00  0.25' 'real 1.00 2.00')
	expect 0 "$(lines 'osu_mpi_init|procs=4|latency|NA|ms|1|270' 'osu_openshmem_put_message_rate|NA|message_rate|1|1/s|1|900.5' \
		'osu_openshmem_atomic_operation_rate|shmem_int_add|'{'operation_rate|NA|Mops/s|1|4','latency|NA|us|1|0.25'})"
}

@test "each launcher's writers are followed separately" {
	perftest 'RDMA_Write BW' 1.00 >one && perftest 'RDMA_Read BW' 2.00 ' Mtu : 512[B]' >two
	while IFS='|' read -r first second names; do
		interleave "$first" one "$second" two >log
		try_sh 'ibperf-avg -H log | cut -f 2,3,8'
		expect 0 "$(lines 'rdma_write_bw|NA|1' 'rdma_read_bw|mtu=512|2')"
		try_sh 'ibperf-avg -H --hosts log | cut -f 1 | paste -s -d ,'
		expect 0 "$names"
	done <<-'EOF'
		 9: |10: |9,10
		[1,0]<stdout>:|[1,1]<stdout>:|0,1
		05:30:01[job-7@1,0]<stdout>: |05:30:02[job-7@1,1]<stdout>: |0,1
		[0] |[1] |0,1
		[pod/a/main] |[pod/b/main] |pod/a/main,pod/b/main
		-d a\t|b\t|-d a,b
		1\t|2\t|1,2
	EOF
	try_sh 'ibperf-avg -H | cut -f 2,3,8' < <(interleave 'n1: 0: ' one 'n1: 1: ' two)
	expect 0 "$(lines 'rdma_write_bw|n1|1' 'rdma_read_bw|n1/mtu=512|2')"
}

@test "tags can be nested" {
	osu 'MPI Latency' 1 >one && osu 'MPI Barrier Latency' 2 >two
	for outer in '[pod/a/main] ' '[1,0]<stdout>:' $'job\t'; do
		for inner in ': ' $'\t'; do
			try_sh 'ibperf-avg -H | cut -f 2,8' < <(interleave "${outer}0$inner" one "${outer}1$inner" two)
			expect 0 "$(lines 'osu_mpi_latency|1' 'osu_mpi_barrier_latency|2')"
		done
	done
}

@test "a table without a title is not the run's before it" {
	try_sh 'ibperf-avg -H | cut -f 2,3,8' < <(perftest 'Send BW' 1.00 ' Mtu : 512[B]' && perftest 'Send BW' 2.00 | tail -n 3 &&
		osu 'MPI Latency' 3 '# [ pairs: 2 ]' && osu 'MPI Latency' 4 | tail -n 2)
	expect 0 "$(lines 'send_bw|mtu=512|1' 'perftest|NA|2' 'osu_mpi_latency|pairs=2|3' 'osu|NA|4')"
	header=' #bytes #iterations t_avg[usec]'
	try means < <(lines ' Send Latency Test' "$header" '#, usec' '1, 1.25' "$header" ' 2 5 1.50' '#, usec' '1, 2.25' "$header" ' 4 5 2.50')
	expect 0 "$(lines 'send_latency|NA|latency|'{'2|us|1|1.5','4|us|1|2.5'})"
}

@test "a time stamp or a line number before a tab is no writer" {
	for prefix in '2027-01-03 05:30:%02d\t' '17043629%02d\t' '%d.25\t' '%6d\t'; do
		try means < <(osu 'MPI Latency' 1 | awk -v prefix="$prefix" '{ print sprintf(prefix, NR) $0 }')
		expect 0 'osu_mpi_latency|NA|latency|8|us|1|1'
	done
}

@test "rows that cannot be given to a run are reported" {
	try means < <(perftest 'RDMA_Write BW' 1.00 | sed 's/^/0: /' && echo '1:  65536 5000 400.00 2.00 0.750000')
	expect 1 'rdma_write_bw|NA|bandwidth|65536|Gb/s|1|1' '-:6: a row whose writer printed no header'
	try means < <(interleave '' <(perftest 'RDMA_Write BW' 1.00) '' <(perftest 'RDMA_Read BW' 2.00))
	expect 1 ... '-:6: different runs wrote at once'
}

@test "a table ends, but a warning does not end it" {
	try_sh 'ibperf-avg -H | cut -f 5,7,8' < <(osu 'MPI Latency' 1 && lines 'UCX WARN slow path' '16   2.00' ... '1024   3.00' \
		'Step Temp PotEng' '0 300 -113.25' '10 300.71016 -113.28' '2048 4.00' 'rank time' '4 1.25' '7' '16 2.5')
	expect 0 "$(lines '8|1|1' '16|1|2' '1024|1|3')"
	try means < <(osu 'MPI Latency' 1 && lines '' '1 0.25' '2 0.50')
	expect 0 'osu_mpi_latency|NA|latency|8|us|1|1'
	try means < <(osu 'MPI Latency' 1 && echo 'second run' && osu 'MPI Latency' 3 | tail -n 1)
	expect 0 'osu_mpi_latency|NA|latency|8|us|2|2'
	try means < <(osu 'MPI Latency' 1 && lines 'UCX WARN slow path' '16   2,00')
	expect 1 'osu_mpi_latency|NA|latency|8|us|1|1' '-:5: unreadable row'
	try means < <(lines 'Test series 3' "curl: (7) Couldn't connect to server" && perftest 'Send BW' 1.00 && lines 'i j a b c' '1 2 3.5 4.5 5.5' '12 34 56')
	expect 0 'send_bw|NA|bandwidth|65536|Gb/s|1|1'
}

@test "failures are loud, and name the host" {
	try_sh 'ibperf-avg -H <"$0" | cut -f 3,8' "$IB/perftest-pdsh-dead.log"
	expect 1 "$(lines n0{'2/mlx5_0/mtu=4096|392.32','1/mlx5_0/mtu=4096|392.18','4/mlx5_0/mtu=4096|390.01'})" \
		"-:1: on 'n03', a failed run: 'Couldn" 'n03: ssh exited with exit code 1'
	while IFS='|' read -r text message; do
		try means < <(printf '%b\n' "$text" && perftest 'Send BW' 1.00)
		expect 1 ... "$message"
	done <<-'EOF'
		n7:  RDMA_Write BW Test|-:1: on 'n7', a failed run: a perftest banner
		 Send BW Test|-:1: a failed run: a perftest banner
		2: Failed to modify QP 218 to RTR|on '2', a failed run
		srun: error: n4: task 1: Exited with exit code 1|n4: task 1
		# OSU MPI Latency Test v7.4|OSU's title has no result
		# OSU MPI Latency Test v7.4\n# Size  Jitter\n1 2.00|OSU's title has no result
		Group is changed, re-run stat|the means lack some nodes
		Receive buffer corruption detected on rank 1|a failed run
		START mpiGraph v1.5\nSend avg\t1.000000|mpiGraph's results stop
	EOF
}

@test "both ends of a good run are quiet, and a row that both print counts once" {
	for banner in 'RDMA_Read BW' 'Atomic FETCH_AND_ADD BW' 'Send Bidirectional BW'; do
		server "$banner" 1.00 ' Waiting for client rdma_cm QP to connect' >one && perftest "$banner" 1.00 >two
		try_sh 'cat one two one two | ibperf-avg -H | cut -f 7'
		expect 0 2
		try_sh 'ibperf-avg -H | cut -f 7' < <(interleave '0: ' one '1: ' two)
		expect 0 1
	done
	try_sh 'ibperf-avg -H | cut -f 7' < <(server 'Send BW' 1.00 && perftest 'Send BW' 1.00)
	expect 0 2
	server 'RDMA_Write BW' '' >endless && perftest 'RDMA_Write BW' 1.00 >client
	lines '* Waiting for client to connect... *' ' RDMA_Read Latency Test' >passive
	try means endless client passive
	expect 0 'rdma_write_bw|NA|bandwidth|65536|Gb/s|1|1'
	try means endless passive
	expect 1 '' 'no sample'
}

@test "a pick names any parts of a series, or its test" {
	try ibperf-avg --wide mlx5_5:bandwidth,mtu=4096/mlx5_1/rdma_write_bw:bandwidth <"$IB/perftest-rails.log"
	expect 0 "$(lines 'source|mlx5_5|mtu=4096/mlx5_1/rdma_write_bw' '-|196|392.1')"
	try ibperf-avg -H --wide bandwidth,NA:bandwidth,local:bandwidth < <(sed '/Test/a Mtu : 4096[B]' "$IB/perftest-report-both.log")
	expect 0 '-|190.25|190.25|96'
	{ perftest 'Send BW' 1.00 ' Mtu : 512[B]' && perftest 'Send BW' 2.00 ' Mtu : 512[B]' ' Number of qps : 2'; } >log
	try ibperf-avg -H --wide mtu=512:bandwidth,qps=2:bandwidth,bandwidth log
	expect 1 'log|1|2|NA' 'matches 2 series'
}

@test "--hosts puts host and device in front, and its tables are read back" {
	try_sh 'ibperf-avg -k --hosts --tag night=1 <"$0" | tee table | cut -f 1-4,6,11 | head -n 2' "$IB/perftest-pdsh-dead.log"
	expect 0 "$(lines 'night|host|device|source|series|mean' '1|n02|mlx5_0|-|mtu=4096|392.32')" n03
	try ibperf-avg --hosts --by all --wide bandwidth table table
	expect 0 "$(lines 'host|device|source|bandwidth' n0{'2|mlx5_0|all|392.32','1|mlx5_0|all|392.18','4|mlx5_0|all|390.01'})"
	try ibperf-avg table
	expect 0 "$(<table)"
	try_sh 'ibperf-avg "$LST" | ibperf-avg -H --hosts'
	expect 1 '' "no column 'host'"
	try_sh 'paste <(cut -f 4- table) <(cut -f 2,3 table) | ibperf-avg -H'
	expect 1 '' 'put them there, or give --hosts'
}

@test "--hosts reads mpiGraph's matrices" {
	lines 'START mpiGraph v1.5' 'MsgSize	8' 'Procs	3' 'Send avg	9.000000' 'Send	a:0	a:1	b:2	' \
		'a:0 to	0.000	8.000	1.000	' 'a:1 to	6.000	0.000	3.000	' 'b:2 to	2.000	4.000	0.000	' >send
	sed -n 's/Send/Recv/; s/ to/ from/; 4,$p' send | cat send - >log
	try_sh 'ibperf-avg -H --hosts log | cut -f 1,5-7,9,10'
	expect 0 "$(lines 'a|procs=3|send|8|4|4.5' 'b|procs=3|send|8|2|3' 'a|procs=3|recv|8|4|4.5' 'b|procs=3|recv|8|2|3')"
	try_sh 'ibperf-avg -Ha --hosts log | grep peer.*send | cut -f 1,5,10'
	expect 0 "$(lines 'a|procs=3/peer=a|7' 'a|procs=3/peer=b|2' 'b|procs=3/peer=a|3')"
	try_sh 'sed "7s/3.000//; \$d" log | ibperf-avg -H --hosts | cut -f 9 | xargs'
	expect 1 '2 2 4' "-:7: unreadable row of mpiGraph's matrix" 'lacks its last rows'
}

@test "rows read back: --skip goes by the sample column, and unused columns may be absent" {
	ibperf-avg --samples <"$LST" >samples
	try_sh 'sort -k 8,8nr samples | ibperf-avg -H --skip 2 --wide send_1:write'
	expect 0 '-|1455.1'
	try_sh 'cut -f 2-6,8 samples | ibperf-avg -H --wide send_1:write'
	expect 0 '-|1522.7'
	try_sh 'ibperf-avg samples | cut -f 2-8 | ibperf-avg -H --wide send_1:write'
	expect 0 '-|1522.7'
	try_sh 'cut -f 1-6,8 samples | ibperf-avg -H --skip 1'
	expect 1 '' "no column 'sample'"
	try_sh 'cut -f 1,2,4-8 samples | ibperf-avg -H'
	expect 1 '' "no column 'series'"
}

@test "a line of very many glued rows is read whole" {
	{
		echo '[pod/a/b] [1,0]<stdout>:# Size Latency (us)'
		printf '[pod/a/b] ' && printf '[1,0]<stdout>:1  2.25%.0s' {1..50000} && echo
	} >long
	try_sh 'ulimit -t 20; ibperf-avg -H long | cut -f 4-8'
	expect 0 'latency|1|us|50000|2.25'
}

@test "a comment like IMB's title does not end OSU's table, and still names a table of IMB" {
	lines '# OSU MPI Latency Test v7.4' '# Size Latency (us)' '1 2.25' '# Benchmarking goes on' '2 2.50' \
		'# Benchmarking Barrier' '# #processes = 2' '#repetitions t_min[usec] t_max[usec] t_avg[usec]' '1000 1.00 3.00 2.00' >log
	try_sh 'ibperf-avg -H log | cut -f 2,3,5,8'
	expect 0 "$(lines 'osu_mpi_latency|NA|1|2.25' 'osu_mpi_latency|NA|2|2.5' 'imb_barrier|procs=2|NA|2')"
}

@test "a word that ends in a launcher's name is no failure, wherever it stands" {
	perftest 'RDMA_Write BW' 1.00 >log
	for width in $(seq 0 130); do
		printf '%*sxsrun: error: task 0: Exited with exit code 1\n' "$width" '' >>log
	done
	try_sh 'ibperf-avg -H log | cut -f 2,8'
	expect 0 "$(lines 'rdma_write_bw|1')"
}
