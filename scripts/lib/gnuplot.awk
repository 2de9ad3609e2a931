# Writes chart.awk's panels as a gnuplot script.  The data blocks hold only
# numbers, and all text goes through quoted().

# No backquote or macro is left for gnuplot to expand.  Single quotes will
# not do: its scanner ends such a string at two doubled quotes in a row.
function quoted(text) {
	gsub(/[\001-\037\177]/, "?", text)
	gsub(/\\/, "&134", text)
	gsub(/`/, "\\140", text)
	gsub(/@/, "\\100", text)
	gsub(/"/, "\\\"", text)
	return "\"" text "\""
}

function write_script(    size, panel) {
	if (Panels > 8)
		fail(Panels " values of " Panel_column " are too many for one chart; select rows first")
	On_terminal = ENVIRON["format"] == "text"
	if (split(ENVIRON["size"], size, "x") != 2) {
		size[1] = On_terminal ? 80 : 800
		size[2] = On_terminal ? (Panels > 1 ? 20 * Panels : 24) : 100 + 300 * Panels
	}
	print "set encoding utf8"
	printf "set terminal %s size %d,%d noenhanced\n", On_terminal ? "dumb nofeed" : \
	    ENVIRON["format"] == "svg" ? "svg background 'white'" : "pngcairo font ',10'", size[1], size[2]
	print "set border 3 back\nset tics nomirror out\nset format '%g'"
	if (!On_terminal)
		print "set grid ytics linecolor '#dddddd' linetype 1\nset linetype 5 linecolor '#777777'"
	print "set multiplot layout " Panels ",1" (ENVIRON["title"] == "" ? "" : " title " quoted(ENVIRON["title"]))
	for (panel = 1; panel <= Panels; panel++)
		write_panel(panel)
	print "unset multiplot"
}

function write_panel(panel,    series, plots, name) {
	split("", Range)
	for (series = 1; series <= Series[panel]; series++)
		plots = plots (series > 1 ? ", \\\n\t" : "") write_series(panel, series)
	name = Figures > 1 ? ("fitted" in Position ? "seconds" : "") : \
	    Y[1] == "mean" && X == "episode" ? "mean return" : \
	    Y[1] == "mean" && "function" in Position ? "mean power" : Y[1]
	if (Panel_name[panel] != "")
		name = Panel_column == "unit" && name ~ /^(mean|value)$/ && !("metric" in Varies) ? \
		    Cell[1, "metric"] " (" Panel_name[panel] ")" : name " (" Panel_name[panel] ")"
	print "set " (On_terminal ? "title " : "ylabel ") quoted(name)
	print "set xlabel " quoted(X) (On_terminal ? "" : " offset 0,0.5")
	print (Series[panel] > 24 ? "unset key" : "set key below horizontal Left reverse width 2")
	write_axis("x", Is_categorical)
	write_axis("y", 0)
	if (Is_categorical)
		write_categories(panel)
	print "plot " plots
}

function widen(axis, value) {
	value += 0
	if (!((axis, "low") in Range) || value < Range[axis, "low"])
		Range[axis, "low"] = value
	if (!((axis, "high") in Range) || value > Range[axis, "high"])
		Range[axis, "high"] = value
	if (value > 0 && (!((axis, "positive") in Range) || value < Range[axis, "positive"]))
		Range[axis, "positive"] = value
}

function write_axis(axis, is_categorical,    low, high, is_log, margin) {
	low = Range[axis, "low"]
	high = Range[axis, "high"]
	is_log = !is_categorical && high > 0 && (index(Log_axes, axis) ||
	    Log_axes == "auto" && high > 30 * Range[axis, "positive"] && (axis == "x" || low > 0 && !is_rate()))
	print (is_log ? "set" : "unset") " logscale " axis
	if (axis == "x" && X == "bytes")
		print (is_log ? "set logscale x 2\nset format x '%.0b%B'" : "set format x '%g'")
	if (axis == "x" && X ~ /^(sample|episode)$/ && high - low < 10)
		print "set xtics 1"
	margin = low == high ? (low == 0 ? 1 : 0.1 * (low < 0 ? -low : low)) : 0
	if (is_categorical)
		printf "set xrange [0.4:%d.6]\n", high
	else if (axis == "y" && Has_bars && !is_log)
		printf "set yrange [%s:%s]\n", (low < 0 ? "*" : 0), (high > 0 ? "*" : low < 0 ? 0 : 1)
	else if (margin)
		printf "set %srange [%.17g:%.17g]\n", axis, low - margin, high + margin
	else
		printf "set %srange [*:*]\n", axis
}

function is_rate() {
	return "unit" in Position && Cell[1, "unit"] ~ /\/s$/
}

function write_categories(panel,    count, step, i, label, tics, letters) {
	count = Categories[panel]
	step = int((count - 1) / (Has_bars ? 60 : On_terminal ? 4 : 7)) + 1
	for (i = 1; i <= count; i += step) {
		label = Category[panel, i]
		letters += length(label) + 2
		# A tic's label is also a format.
		gsub(/%/, "%%", label)
		tics = tics (i > 1 ? ", " : "") quoted(label) " " i
	}
	print "set xtics " (letters > 90 && !On_terminal ? "rotate by 45 right" : "norotate center") " (" tics ")"
}

# Writes the series' data block and returns its part of the plot command.
function write_series(panel, series,    block, point, x, previous, is_ordered, look, width) {
	block = "$data_" panel "_" series
	print block " << END"
	is_ordered = 1
	for (point = 1; point <= Points[panel, series]; point++) {
		x = Point_x[panel, series, point]
		print x, Point_y[panel, series, point], Spread[panel, series, point]
		widen("x", x)
		widen("y", Point_y[panel, series, point])
		if (point > 1 && x + 0 <= previous)
			is_ordered = 0
		previous = x + 0
	}
	print "END"

	look = " linetype " series " title " quoted(Label[panel, series])
	if (Has_bars) {
		width = 0.8 / Series[panel]
		return sprintf("%s using ($1%+.6f):2:(%.6f) with boxes fill solid 0.7", block,
		    (series - 0.5) * width - 0.4, width) look
	}
	if (!is_ordered || Figure[panel, series] == "measured")
		return block " using 1:2 with points" look
	look = block " using 1:2 with " (Figure[panel, series] != "fitted" && Points[panel, series] <= 50 &&
	    !Has_band || Points[panel, series] == 1 ? "linespoints" : "lines") " linewidth 2" look
	return Has_band ? band(block, series) look : look
}

# One standard deviation to either side.
function band(block, series) {
	if (On_terminal)
		return block " using 1:($2-$3) with dots notitle, " block " using 1:($2+$3) with dots notitle, "
	return block " using 1:($2-$3):($2+$3) with filledcurves fill transparent solid 0.15 noborder linetype " \
	    series " notitle, "
}
