/* Any table must give a message, or a script in which its text is only text. */
#include <locale.h>
#include <sanitizer/lsan_interface.h>
#include <setjmp.h>

#include "../../tools/runfilters-plot/draw.h"
#include "../../tools/runfilters-plot/script.h"
#include "target.h"

static void
check_ticks(const struct ticks *ticks)
{
	for (size_t i = 1; i < ticks->count; i++)
		require(
		    strcmp(ticks->at[i].label, ticks->at[i - 1].label) != 0);
}

static void
check_script(const struct page *page)
{
	bool quoted = false;
	char *text;
	size_t len;
	FILE *stream = open_memstream(&text, &len);

	script_write(stream, page);
	fclose(stream);
	for (size_t i = 0; i < len; i++) {
		require(text[i] != '\0' && text[i] != '`' && text[i] != '@');
		require(!quoted || text[i] != '\n');
		if (quoted && text[i] == '\\')
			require(is_one_of(text[++i], "\"1"));
		else
			quoted ^= text[i] == '"';
	}
	free(text);
}

static void
draw(struct settings *s)
{
	struct plan plan = plan_make(&s->sheet, &s->wishes);
	struct keymap chart = chart_make(&plan, &(struct changes){});

	page_lay_out(&s->page, &chart);
	for (size_t i = 0; i < s->page.frame_count; i++) {
		check_ticks(&s->page.frames[i].panel->x.ticks);
		check_ticks(&s->page.frames[i].panel->y.ticks);
	}
	check_script(&s->page);
	chart_free(&chart);
	plan_free(&plan);
}

static void
give_up(void *back)
{
	longjmp(*(jmp_buf *)back, 1);
}

/* A chart that is refused ends the run, so what it holds is no leak. */
static void
try_to_draw(struct settings *s)
{
	jmp_buf back;

	diag_set_policy((struct diag_policy){
	    .before_message = give_up, .context = &back });
	__lsan_disable();
	if (setjmp(back) == 0)
		draw(s);
	__lsan_enable();
	diag_set_policy((struct diag_policy){});
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct settings s = { .page.format = size % 2 ? TEXT : SVG,
		.wishes.log = size % 5 ? NULL : "xy" };

	setlocale(LC_CTYPE, "C.UTF-8");
	fuzz_run(data, size,
	    &(struct run){ .tool = &(struct tool){ .read = draw_read },
		.settings = &s,
		.mode = &(struct mode){} });
	if (s.sheet.rows > 0 && size % 3 == 0) {
		s.wishes.x = s.sheet.columns[0].name;
		s.wishes.y = s.sheet.columns[s.sheet.width - 1].name;
	}
	if (s.sheet.rows > 0)
		try_to_draw(&s);
	sheet_free(&s.sheet);
	return 0;
}
