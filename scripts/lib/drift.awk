# Compares two tables; see runfilters-drift(1).

BEGIN {
	OFS = "\t"
	BASELINE = 1
	NEW = 2
	# These vary with a run's length or its noise, or are only places.
	set_of("n stddev min max first last line error", IS_INCIDENTAL)

	load(BASELINE, ARGV[1])
	load(NEW, ARGV[2])
	choose_columns()
	compare_tables()
	exit Drifted
}

function load(side, path,    header, cells, width, i, name) {
	width = table_open(path, header)
	for (i = 1; i <= width; i++) {
		name = header[i]
		if ((side, name) in Position)
			fail(path ": two columns are named \"" name "\"")
		Position[side, name] = i
		if (!(name in Is_column))
			Column[Is_column[name] = ++Columns] = name
	}
	Own_start[side] = own_start(header, width)
	for (i = Own_start[side] + 1; i <= width; i++)
		Has_own_figure += !(header[i] in IS_KEY)
	while (table_row(cells)) {
		Row[side, ++Rows[side]] = join(cells, width, "\t")
		for (i = 1; i <= width; i++) {
			name = header[i]
			if (Rows[side] == 1)
				First[side, name] = cells[i] ""
			else if (cells[i] "" != First[side, name])
				Varies[name] = 1
			if (!is_absent(cells[i]) && !is_number(cells[i]))
				Has_text[name] = 1
			else if (cells[i] ~ /\./)
				Has_fraction[name] = 1
		}
	}
}

function in_both(name) {
	return (BASELINE, name) in Position && (NEW, name) in Position
}

# awk can put a figure in front too: one known by name, or fractions where no other follows.
function is_tag(name,    side) {
	side = (NEW, name) in Position ? NEW : BASELINE
	if (name == "night")
		return 1
	if (Position[side, name] >= Own_start[side] || is_known_figure(name))
		return 0
	return name in Has_text || !(name in Has_fraction) || Has_own_figure
}

# A date, a commit or the name of the one input: it names the table, not a row.
function is_table_label(name) {
	return (is_tag(name) || name == "source") && !(name in Varies) &&
	    (!in_both(name) || First[BASELINE, name] != First[NEW, name] || name == "night")
}

function is_default_key(name) {
	if (name in IS_KEY || is_tag(name))
		return !is_table_label(name)
	return !Own_start[NEW] && name in Has_text
}

function is_default_figure(name) {
	return !(name in IS_INCIDENTAL) && !is_table_label(name) &&
	    !(name == "count" && "share" in Is_column)
}

function named_columns(option, set,    name) {
	set_of(ENVIRON[option], set)
	for (name in set)
		if (!(name in Is_column))
			fail("--" option ": no column \"" name "\" among " join(Column, Columns, " "))
	return ENVIRON[option] != ""
}

function choose_columns(    keys, figures, keys_named, figures_named, i, name) {
	keys_named = named_columns("keys", keys)
	figures_named = named_columns("columns", figures)
	for (i = 1; i <= Columns; i++) {
		name = Column[i]
		if (keys_named ? name in keys : !(name in figures) && is_default_key(name))
			Key[++Keys] = name
		else if (figures_named ? name in figures : is_default_figure(name))
			Figure[++Figures] = name
		else
			continue
		if (!in_both(name))
			fail("the tables differ in kind: only " \
			    ARGV[(NEW, name) in Position ? NEW : BASELINE] " has the column \"" name "\"")
	}
	if (!Keys && !Figures)
		fail("no column to compare; name some with --columns")
}

# Splits a row into cells and returns its keys, each followed by a tab.
function keys_of(side, row, cells,    text, i) {
	split(Row[side, row], cells, "\t")
	for (i = 1; i <= Keys; i++)
		text = text cells[Position[side, Key[i]]] "\t"
	return text
}

# Rows with equal keys are paired in their order.
function compare_tables(    row, keys, old, new, count, seen, partner, paired, i) {
	for (row = 1; row <= Rows[BASELINE]; row++) {
		keys = keys_of(BASELINE, row, old)
		partner[keys, ++count[keys]] = row
	}
	for (row = 1; row <= Rows[NEW]; row++) {
		keys = keys_of(NEW, row, new)
		if (++seen[keys] > count[keys]) {
			report(keys, "NA", "NA", "NA", "NA", "appeared")
			continue
		}
		paired[partner[keys, seen[keys]]] = 1
		keys_of(BASELINE, partner[keys, seen[keys]], old)
		for (i = 1; i <= Figures; i++)
			compare_figure(keys, Figure[i], old, new)
	}
	for (row = 1; row <= Rows[BASELINE]; row++)
		if (!(row in paired))
			report(keys_of(BASELINE, row, old), "NA", "NA", "NA", "NA", "vanished")
}

function compare_figure(keys, name, old, new,    before, after, change, direction) {
	before = old[Position[BASELINE, name]] ""
	after = new[Position[NEW, name]] ""
	if (before == after)
		return
	if (!is_number(before) || !is_number(after)) {
		report(keys, name, before, after, "NA", "changed")
		return
	}
	change = after - before
	direction = change > 0 ? "up" : "down"
	if (ENVIRON["only"] != "" && ENVIRON["only"] != direction)
		return
	# The margin keeps a move of exactly the tolerance within it.
	if (abs(change) > tolerance(name, before, old, new) * (1 + 1e-9))
		report(keys, name, before, after, percent(change, before + 0), direction)
}

# The widest of the tolerances that apply, or else the default.
function tolerance(name, before, old, new,    widest, old_variance, new_variance) {
	widest = -1
	if (ENVIRON["relative"] != "")
		widest = ENVIRON["relative"] / 100 * abs(before)
	if (ENVIRON["absolute"] != "")
		widest = max(widest, ENVIRON["absolute"] + 0)
	if (ENVIRON["errors"] != "" && name == "mean" && in_both("n") && in_both("stddev")) {
		old_variance = variance_of_mean(BASELINE, old)
		new_variance = variance_of_mean(NEW, new)
		if (old_variance >= 0 && new_variance >= 0)
			widest = max(widest, ENVIRON["errors"] * sqrt(old_variance + new_variance))
	}
	return widest >= 0 ? widest : 0.05 * abs(before)
}

function variance_of_mean(side, cells,    n, stddev) {
	n = cells[Position[side, "n"]]
	stddev = cells[Position[side, "stddev"]]
	return is_number(stddev) && n + 0 > 1 ? stddev * stddev / n : -1
}

function percent(change, before,    value) {
	if (before == 0)
		return "NA"
	value = 100 * change / abs(before)
	value = sprintf("%.2f", value)
	sub(/\.?0+$/, "", value)
	return value == "-0" ? 0 : value
}

function abs(x) {
	return x + 0 < 0 ? -x : x + 0
}

function max(a, b) {
	return a > b ? a : b
}

function report(keys, figure, before, after, change, verdict) {
	if (!Drifted)
		print join(Key, Keys, "\t") (Keys ? "\t" : "") "figure", "baseline", "new", "percent", "verdict"
	Drifted = 1
	print keys figure, before, after, change, verdict
}
