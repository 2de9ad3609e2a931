# shellcheck shell=bash
# One job of runfilters-nightly.  It travels as text, so another host needs no copy.
PATH=$1:$PATH run=$2 pattern=$3 pipeline=$4
files=()

# In an order that does not depend on who runs the job.
find_files() {
	local IFS='' LC_ALL=C file
	shopt -s globstar
	for file in $pattern; do
		[[ $file != -* ]] || file=./$file
		[[ ! -e $file && ! -L $file ]] || files+=("$file")
	done
}

with_files() {
	"$@" "${files[@]}"
}

# Any command of a pipeline can fail the job, but not by losing its reader to head.
judge() {
	for status; do
		[ "$status" = 0 ] || [ "$status" = 141 ] || exit "$status"
	done
}

cd -- "$run" || exit
find_files
[ ${#files[@]} -gt 0 ] || { echo "no file matches $pattern" >&2 && exit 1; }

# shellcheck disable=SC2016,SC2124 # for eval
case $pipeline in
*[[:blank:]]'{}'*) pipeline=${pipeline//[[:blank:]]'{}'/' "${files[@]}"'} ;;
*) pipeline="with_files $pipeline" ;;
esac
set -o pipefail
trap 'judge "${PIPESTATUS[@]}"' ERR
eval "$pipeline"
true
