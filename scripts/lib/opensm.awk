# Prints what opensm would misread, without a word, in the config on standard
# input.  ARGV[1] holds the settings as opensm has read them.

BEGIN {
	while ((getline < ARGV[1]) > 0)
		Effective[$1] = $2
	ARGC = 1
}

function complain(message) {
	print "line " NR ": " message
}

# opensm reads numbers as C does.
function check_octal(text,    numbers, i) {
	for (i = split(text, numbers, /[ \t,:]+/); i > 0; i--)
		if (numbers[i] ~ /^0+([1-9][0-9]+|[89])$/)
			return complain($1 ": " numbers[i] " is read as octal; drop the leading zero")
}

function check_table(text,    entries, i) {
	for (i = split(text, entries, / *, */); i > 0; i--)
		if (entries[i] !~ /^[0-3]:0[xX]0*[0-3]?[0-9a-fA-F]?[0-9a-fA-F]?[0-9a-fA-F]$/ &&
		    (entries[i] !~ /^[0-3]:[0-9]+$/ || substr(entries[i], 3) + 0 > 16383))
			return complain($1 ": \"" entries[i] "\" is not SHIFT:MULTIPLIER, of at most 3:16383")
}

length($0) > 1022 {
	complain("longer than 1022 characters, so opensm cuts it in two")
}

{
	sub(/#.*/, "")
	gsub(/["'\r]/, "")
	value = $0
	sub(/^[ \t]*[^ \t]+[ \t]*/, "", value)
	sub(/[ \t]+$/, "", value)
}

!($1 in Effective) || NF < 2 {
	next
}

Effective[$1] ~ /^(TRUE|FALSE)$/ && value !~ /^(TRUE|FALSE)$/ {
	complain($1 ": \"" value "\" is read as FALSE; write TRUE or FALSE")
}

$1 ~ /^cc_/ && $1 !~ /_mask$/ {
	check_octal(value)
}

$1 ~ /^cc_.*_mask$/ && value !~ /^(0[xX].*|[0-9])$/ {
	complain($1 ": " value " is read as hexadecimal; start it with 0x")
}

$1 == "cc_cct" && value != "(null)" || $1 ~ /^cc_.*_return_delay$/ {
	check_table(value)
}

$1 ~ /^cc_/ {
	has_settings = 1
}

$1 == "congestion_control" {
	has_switch = 1
}

END {
	if (Effective["cc_sw_cong_setting_threshold"] !~ /^0x0/)
		print "cc_sw_cong_setting_threshold: a switch keeps four bits; 0xf is the most"
	if (has_settings && !has_switch)
		print "without \"congestion_control TRUE\" the cc_ settings have no effect"
	if (Effective["log_flags"] !~ /[2367abefABEF]$/)
		print "log_flags: without 0x02 opensm does not log SUBNET UP"
	if (Effective["daemon"] == "TRUE")
		print "daemon: the sweep cannot stop an opensm that detaches itself"
}
