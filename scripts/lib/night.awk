# Copies a job's table as TSV, with the night in front.

BEGIN {
	OFS = "\t"
	width = table_open("-", header)
	for (i = 1; i <= width; i++)
		if (header[i] == "night")
			fail("the table already has a column \"night\"")
	print "night", join(header, width, "\t")
	while (table_row(cells))
		print ENVIRON["night"], join(cells, width, "\t")
}
