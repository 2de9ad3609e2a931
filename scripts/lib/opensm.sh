# shellcheck shell=bash
# Checks configs, and starts and stops the program $opensm.  Each function
# works in a run's directory, which holds opensm.conf.

opensm=opensm
subnet_manager=
PATH=$PATH:/usr/sbin:/sbin

# Writes the effective settings to DIR/settings, and prints what opensm says.
read_config() {
	rm -f -- "$1/settings"
	"$opensm" --config "$1/opensm.conf" --create-config "$1/settings" </dev/null 2>&1 9>&-
}

# Prints why DIR's config is unfit.  Opensm exits 0 whatever it finds, so its
# complaints are what it does not also say of an empty config.
config_faults() {
	local banner
	mv -- "$1/opensm.conf" "$1/candidate" && : >"$1/opensm.conf" || exit
	banner=$(read_config "$1")
	mv -- "$1/candidate" "$1/opensm.conf" || exit
	read_config "$1" | grep -a -v -x -F -e "$banner" | grep -a -v -e 'Loading Cached Option' -e '^$'
	[ -s "$1/settings" ] || { echo "$opensm --create-config wrote no settings" && return; }
	run_awk opensm "$1/settings" <"$1/opensm.conf"
}

# setting FILE KEY[:SL]: KEY is a whole name, or the end of one cc_ name.
setting() {
	key=${2%:*} level=$([[ $2 == *:* ]] && echo "${2##*:}" || echo 0) awk '
		BEGIN { key = ENVIRON["key"] }
		$1 == key || $1 ~ "^cc_(.*_setting_)?" key "$" {
			if (!($1 in values)) {
				values[$1] = 0
				count++
			}
			if (NF == 2 || $2 == ENVIRON["level"])
				values[$1] = $NF
			name = $1
		}
		END { if (count != 1) exit 1; print values[name] }' <"$1"
}

is_running() {
	kill -0 "$1" 2>/dev/null
}

# start_opensm DIR SECONDS: returns once the subnet is up.  Without -d2 that
# line would wait in a buffer.  The kernel ends opensm if we are killed.
start_opensm() {
	local deadline=$((SECONDS + $2 + 1))
	[ -w /var/cache/opensm ] || local -x OSM_CACHE_DIR=${OSM_CACHE_DIR:-$1}
	OSM_TMP_DIR=${OSM_TMP_DIR:-$1} setpriv --pdeathsig KILL \
		"$opensm" --config "$1/opensm.conf" -f "$1/opensm.log" -e -d2 </dev/null >"$1/opensm.out" 2>&1 9>&- &
	subnet_manager=$!
	until grep -qs 'SUBNET UP' "$1/opensm.log"; do
		is_running "$subnet_manager" && [ $SECONDS -lt $deadline ] || return
		sleep 0.02
	done
}

# Opensm blocks signals until it has bound a port, so TERM may not be enough.
stop_opensm() {
	local tries=150
	[ -n "$subnet_manager" ] || return 0
	kill "$subnet_manager"
	while is_running "$subnet_manager" && ((tries--)); do
		sleep 0.02
	done
	! is_running "$subnet_manager" || kill -KILL "$subnet_manager"
	wait "$subnet_manager"
	subnet_manager=
} 2>/dev/null
