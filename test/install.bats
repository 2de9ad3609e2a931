load helpers

# One build from the tarball serves all.
setup_file() {
	[ -z "${SLOW_BUILD-}" ] || return 0
	unset MAKEFLAGS MFLAGS
	export SOURCE=$BATS_FILE_TMPDIR/source
	make -s -C "$ROOT" BUILD="$BATS_FILE_TMPDIR" dist
	mkdir "$SOURCE" && tar -C "$SOURCE" --strip-components=1 -xzf "$BATS_FILE_TMPDIR"/runfilters-*.tar.gz
	make -s -C "$SOURCE" -j "$(nproc)" BUILD=build
}

# everything_runs PREFIX: with the source out of reach, and nothing else on PATH.
everything_runs() {
	local program
	mv "$SOURCE" "$SOURCE.away"
	cp -r "$DATA" run && echo sound >image
	(
		export PATH=$1/bin:/usr/bin:/bin
		set -e
		for program in $C_PROGRAMS $SCRIPTS; do
			"$1/bin/$program" --version | grep -q "^$program (runfilters)"
			compgen -G "$1/share/man/man1/$program.1*" >/dev/null
			[ -f "$1/share/bash-completion/completions/$program" ]
		done
		env -i "$1/bin/runfilters-nightly" "$1/share/runfilters/nightly.jobs" run history
		runfilters-drift history/*/link.{good,tsv}
		runfilters-plot history/*/link.tsv | grep -q send_1
		brtsim -p tage "$TRACE" | grep -q tage
		brt-live "$ROOT/test/stand-ins/riscv64-nemu-interpreter" image -- --stats | grep -q P.RET
	)
	mv "$SOURCE.away" "$SOURCE"
}

@test "install and uninstall, from the tarball" {
	needs_plain_build
	make -s -C "$SOURCE" BUILD=build DESTDIR="$PWD/a root" PREFIX=/opt install
	everything_runs "$PWD/a root/opt"
	make -s -C "$SOURCE" DESTDIR="$PWD/a root" PREFIX=/opt uninstall
	equal "$(find 'a root' ! -type d)" ''
}

@test "the .deb" {
	needs_plain_build
	make -s -C "$SOURCE" BUILD=build deb >/dev/null
	deb=$(echo "$SOURCE"/build/runfilters_*.deb)
	[[ $(dpkg-deb -f "$deb" Depends) == *libbsd0*libc6*libexpat1* ]]
	[[ $(dpkg-deb -f "$deb" Recommends) == *gnuplot*parallel* ]]
	dpkg-deb -x "$deb" root
	everything_runs "$PWD/root/usr"
}

@test "make names a missing package" {
	needs_plain_build
	mkdir broken && echo '#error absent' >broken/expat.h
	try make -s -C "$SOURCE" BUILD="$PWD/build" CPPFLAGS="-I$PWD/broken"
	expect 2 '' 'libexpat1-dev; scripts/bootstrap installs them'
}

@test "an old compiler is refused by name" {
	try env CC='cc -U__GNUC__ -D__GNUC__=15 -U__clang_major__' "$ROOT/scripts/dev/prerequisites"
	expect 1 '' "needs GCC 16 or clang 22, for C and C++, and 'cc -U__GNUC__"
}
