# Reads the suite's tables for the scripts: TSV, CSV or blank-separated, also
# as a spreadsheet saves them.  Cells come out as TSV has them.

BEGIN {
	# The columns that say what a row is about; the rest are figures.
	set_of("source test series metric bytes unit sample index pc target " \
	    "type function episode action name class host key above " \
	    "severity kind message conf_file", IS_KEY)
	set_of("n mean stddev min max value count share sites executions " \
	    "not_taken flips targets return slowdown similarity result " \
	    "measured fitted v1 v2", IS_FIGURE)
	set_of("index pc type function power conf_file", STARTS_TABLE)
}

function set_of(words, set,    list, i) {
	for (i = split(words, list, /[ ,]/); i > 0; i--)
		set[list[i]] = 1
}

function fail(message) {
	gsub(/[\001-\037\177]/, "?", message)
	printf "%s: %s\n", ENVIRON["program"], message | "cat >&2"
	close("cat >&2")
	exit ENVIRON["trouble"] == "" ? 1 : ENVIRON["trouble"] + 0
}

function is_number(text) {
	return text ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/
}

function is_absent(text) {
	return text ~ /^(NA|-?nan|-?inf)$/
}

function join(cells, count, glue,    text, i) {
	for (i = 1; i <= count; i++)
		text = text (i > 1 ? glue : "") cells[i]
	return text
}

function read_line(    status) {
	if ((status = (getline Line < Table_path)) < 0)
		fail(Table_name ": cannot be read")
	Table_line++
	sub(/^\357\273\277/, "", Line)
	sub(/\r$/, "", Line)
	return status
}

function read_filled_line() {
	while (read_line())
		if (Line !~ /^[ \t,;]*$/)
			return 1
	return 0
}

# Splits Line by RFC 4180, reading on where a quoted cell holds a newline.
function split_quoted(cells,    rest, count, cell, end) {
	for (rest = Line; ; rest = substr(rest, end + 1)) {
		cell = ""
		while (rest ~ /^"/) {
			while (!(end = index(substr(rest, 2), "\""))) {
				if (!read_line())
					fail(Table_name ": a quote is not closed")
				rest = rest "\n" Line
			}
			cell = cell substr(rest, 2, end - 1)
			rest = substr(rest, end + 2)
			if (rest ~ /^"/)
				cell = cell "\""
		}
		end = index(rest, Table_separator)
		cells[++count] = cell (end ? substr(rest, 1, end - 1) : rest)
		if (!end)
			return count
	}
}

function from_csv(cell) {
	if (cell ~ /^'[-=+@]/)
		cell = substr(cell, 2)
	if (Table_separator == ";" && cell ~ /^-?[0-9]+,[0-9]+([eE][-+]?[0-9]+)?$/)
		sub(/,/, ".", cell)
	gsub(/\\/, "&&", cell)
	gsub(/\t/, "\\t", cell)
	gsub(/\n/, "\\n", cell)
	gsub(/\r/, "\\r", cell)
	return cell
}

function split_line(cells,    count, i) {
	count = Table_is_quoted ? split_quoted(cells) : split(Line, cells, Table_separator)
	for (i = 1; i <= count; i++) {
		if (Table_separator ~ /[,;]/)
			cells[i] = from_csv(cells[i])
		gsub(/^ +| +$/, "", cells[i])
		if (cells[i] == "")
			cells[i] = "NA"
	}
	return count
}

# Fills header and returns its width.  A spreadsheet's capitals are undone,
# but for names that may be the user's own.
function table_open(path, header,    i, name) {
	close(Table_path)
	Table_name = path
	Table_path = path == "-" || path ~ /^\// ? path : "./" path
	Table_line = 0
	if (!read_filled_line())
		fail(path ": empty input")
	if (Line ~ /^(\377\376|\376\377)/)
		fail(path ": UTF-16 text; convert it with iconv -f UTF-16")
	if (Line ~ /[\001-\010\016-\037]|^\375.zXZ|^\(\265\/\375|^BZh[1-9]1AY/)
		fail(path ": compressed or binary data, not a table")
	Table_separator = Line ~ /\t/ ? "\t" : Line ~ /,/ ? "," : Line ~ /;/ ? ";" : " "
	Table_is_quoted = Table_separator ~ /[,;]/ || Line ~ /^"/
	Table_header = Line
	Table_width = split_line(header)
	for (i = 1; i <= Table_width; i++) {
		name = tolower(header[i])
		if (name in IS_KEY || name == "night" || is_known_figure(name))
			header[i] = name
		if (is_number(name))
			fail(path ": the first line is not a header: \"" name "\" is a number")
	}
	return Table_width
}

function is_known_figure(name) {
	return name in IS_FIGURE || name ~ /^p[0-9.]+$/
}

# Where the tags end and a tool's own columns start, or 0 if none shows it.
# A tag may be named like a key, as "host" is.
function own_start(header, width,    i, start, key) {
	for (i = width; i > 0; i--)
		if (header[i] == "source")
			return i
		else if (header[i] in STARTS_TABLE)
			start = i
		else if (header[i] in IS_KEY)
			key = i
	return start ? start : key
}

# Fills cells with the next row; returns 0 at the end.
function table_row(cells,    count) {
	do {
		if (!read_filled_line())
			return 0
	} while (Line == Table_header)
	if ((count = split_line(cells)) != Table_width)
		fail(Table_name ":" Table_line ": " count " columns under a header of " Table_width)
	return 1
}
