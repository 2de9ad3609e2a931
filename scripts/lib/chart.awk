# Decides what a table's chart shows; see runfilters-plot(1).  gnuplot.awk draws it.

BEGIN {
	load()
	Own_start = own_start(Column, Columns)
	choose_axes()
	choose_series()
	for (row = 1; row <= Rows; row++)
		add_row(row)
	if (!Panels)
		fail("no number to plot in the column \"" Y[1] "\"")
	write_script()
	exit
}

function load(    file, header, cells, width, first, i) {
	for (file = 1; file < ARGC; file++) {
		width = table_open(ARGV[file], header)
		if (file == 1) {
			first = join(header, Columns = width, "\t")
			for (i = 1; i <= width; i++)
				Position[Column[i] = header[i]] = i
		} else if (join(header, width, "\t") != first)
			fail(ARGV[file] ": other columns than " ARGV[1])
		while (table_row(cells)) {
			Rows++
			for (i = 1; i <= width; i++) {
				Cell[Rows, Column[i]] = cells[i] ""
				if (cells[i] "" != Cell[1, Column[i]])
					Varies[Column[i]] = 1
				if (!is_number(cells[i]) && !is_absent(cells[i]))
					Has_text[Column[i]] = 1
				if (cells[i] == "NA")
					Has_gap[Column[i]] = 1
			}
		}
	}
}

# The first of these names that is a column.
function first_of(names,    list, count, i) {
	count = split(names, list, " ")
	for (i = 1; i <= count; i++)
		if (list[i] in Position)
			return list[i]
	return ""
}

function named(option, list,    count, i) {
	count = split(ENVIRON[option], list, ",")
	for (i = 1; i <= count; i++)
		if (!(list[i] in Position))
			fail("no column \"" list[i] "\" among " join(Column, Columns, " "))
	return count
}

function default_x(    name) {
	if ((name = first_of("sample episode")) != "" && (name in Varies || !("night" in Varies)))
		return name
	if ("night" in Varies)
		return "night"
	if ("bytes" in Varies && "bytes" in Has_gap)
		fail("some rows have a size and some have none; select rows first, or give -x")
	if ("bytes" in Varies || "result" in Position || "fitted" in Position)
		return first_of("bytes")
	if ("series" in Varies)
		return "series"
	return "above" in Position ? "" : first_of("name class pc type function conf_file test source night")
}

function choose_axes(    list, i) {
	X = named("x", list) ? list[1] : default_x()
	if (!(Figures = named("y", Y))) {
		if ("measured" in Position && "fitted" in Position)
			Figures = split("measured fitted", Y, " ")
		else if ((Y[1] = first_of("mean value return result count executions v1")) != "")
			Figures = 1
		else if (X ~ /^(night|source|conf_file)$/)
			for (i = 1; i <= Columns; i++)
				if (!(Column[i] in Has_text) && !(Column[i] in IS_KEY) && i > Own_start)
					Y[++Figures] = Column[i]
	}
	if (X == "" || !Figures)
		fail("choose the axes with -x and -y, among " join(Column, Columns, " "))
	Is_categorical = X in Has_text
	Has_bars = Is_categorical && X != "night"
	Has_band = Figures == 1 && Y[1] == "mean" && "stddev" in Position && X == "episode"
	Log_axes = ENVIRON["log"] != "" ? ENVIRON["log"] : X == "bytes" ? "auto" : "none"
}

# Figures of different kinds never share an axis.  What else tells rows apart
# tells series apart: the keys, and the tags in front of them.
function choose_series(    i, name) {
	Panel_column = first_of("unit metric")
	if (Panel_column == X)
		Panel_column = ""
	if ((Labels = named("by", Label_column)))
		return
	for (i = 1; i <= Columns; i++) {
		name = Column[i]
		if (name in Varies && name != X && name != Panel_column && !follows_x(name) &&
		    (name in IS_KEY || i < Own_start || !Own_start && name in Has_text))
			Label_column[++Labels] = name
	}
}

# Such a column, as an action's number beside its name, splits nothing.
function follows_x(name,    row, seen) {
	if (!Has_bars && name !~ /^(index|sample|episode|conf_file)$/)
		return 0
	for (row = 1; row <= Rows; row++) {
		if (Cell[row, X] in seen && seen[Cell[row, X]] != Cell[row, name])
			return !Has_bars
		seen[Cell[row, X]] = Cell[row, name]
	}
	return 1
}

function add_row(row,    panel, label, i, x, y) {
	panel = Panel_column == "" ? "" : Cell[row, Panel_column]
	for (i = 1; i <= Labels; i++)
		if (Cell[row, Label_column[i]] != "NA")
			label = label (label == "" ? "" : " ") Cell[row, Label_column[i]]
	for (i = 1; i <= Figures; i++) {
		x = Cell[row, X]
		y = Cell[row, Y[i]]
		if (!is_number(y) && !is_absent(y))
			fail(Y[i] " \"" y "\" is not a number" (y ~ /[0-9],[0-9]/ ? "; write a decimal point" : ""))
		if (is_number(y) && (Is_categorical || is_number(x)))
			add_point(panel, Figures == 1 ? label : label (label == "" ? "" : " ") Y[i],
			    Y[i], x, y, Has_band ? Cell[row, "stddev"] : 0)
	}
}

function add_point(panel_name, label, figure, x, y, spread,    panel, series, point, category) {
	if (!(panel_name in Panel_number))
		Panel_name[Panel_number[panel_name] = ++Panels] = panel_name
	panel = Panel_number[panel_name]
	if (!((panel, label) in Series_number)) {
		series = Series_number[panel, label] = ++Series[panel]
		Label[panel, series] = label
		Figure[panel, series] = figure
	}
	series = Series_number[panel, label]
	if (Is_categorical) {
		# A second bar for the same name gets a place of its own.
		category = panel SUBSEP x SUBSEP (Has_bars ? ++Repeats[panel, series, x] : 0)
		if (!(category in Category_number))
			Category[panel, Category_number[category] = ++Categories[panel]] = x
		x = Category_number[category]
	}
	point = ++Points[panel, series]
	Point_x[panel, series, point] = x
	Point_y[panel, series, point] = y
	Spread[panel, series, point] = is_number(spread) ? spread : 0
}
