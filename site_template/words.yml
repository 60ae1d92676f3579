# Every word of the interface. To change or translate some, put a words.yml with those keys in the course.
# A {slot} is filled in with a value.

# Pages
lesson_number: Lesson {number} of {total}
footnote_back: Back to the text
skip_to_text: Skip to the text
all_lessons: All lessons
lessons: Lessons
lesson_short: Lesson {number}
lesson_count: "{count} lessons"
lesson_count_one: 1 lesson
minutes: "{count} min"
hours_and_minutes: "{hours} h {minutes} min"
first_lesson: Start the first lesson
other_pages: For reference
contents: Contents
tags: Topics
neighbours: Previous and next
previous_lesson: Previous
next_lesson: Next
last_lesson: That was the last lesson
draft: Draft
draft_notice: This page is left out of the published site.
by_author: By {author}
made_with: Made with Foghill

# Callouts and answers to reveal
callout_note: Note
callout_warning: Take care
callout_image: Picture this
callout_mistakes: Common mistakes
callout_try: Try it
callout_takeaway: The takeaway
callout_misreading: Easy to misread
callout_next: Where to go next
reveal: Show the answer

# Missing pages and files, and the offline zip
not_found: There is no page here
not_found_why: The lesson may have been renamed, or the address mistyped.
notice_extract: "Extract the zip first: this page cannot find the files that belong beside it. Right-click the zip, choose Extract All, and open index.html in the new folder."
notice_outdated: This course has been updated, and this page needs to be loaded again. If your work is not being saved, use Copy my work first.
notice_reload: Load it again
download: Download the course
download_why: A zip that works with no internet. Extract it, then open index.html.
offline_readme: Extract the whole zip, then open index.html in a web browser. It needs no internet and installs nothing. Keep the files together. The licences of everything here are in the folder “licences”.

# Embed and Present
embed: Embed
embed_why: Put this lesson, or one part of it, in your own course.
embed_title: Embed this lesson
embed_what: What to show
embed_lesson: The whole lesson
embed_figure: "Figure: {name}"
embed_trace: "Step by step: {name}"
embed_quiz: "Question: {name}"
embed_exercise: "Exercise: {name}"
embed_cell: "Code: {name}"
embed_snippet: HTML to paste into your page
embed_script: Add a script that fits the frame to its contents. Canvas does that without one.
embed_unpublished: This address works on this computer only. Publish the course, then copy the HTML from there.
embed_copy: Copy
embed_copied: Copied.
embed_copy_by_hand: The HTML is selected above. Copy it from there.
embed_close: Close
embed_source: "From {course}: {lesson}"
embed_home: "Back to {lesson}"
embed_no_tab: "This frame cannot open a new tab. The address is {address}"
embed_unknown: "This lesson has no part called “{name}”. It may have been renamed. These can be embedded:"
present: Present
present_keys: Page Down and Page Up step. Esc leaves.
present_close: Leave

# Search and the glossary
search: Search
search_field: Search the course
search_close: Close search
search_loading: Loading…
search_failed: Search could not be loaded. Check your connection, then type again.
search_none: Nothing matches “{query}”.
search_count: "Results: {count}"
search_count_best: "Results: the best {shown} of {count}"
glossary_open: Open in the glossary

# Questions
check: Check
verdict_right: Right.
verdict_wrong: Not yet.
question_changed: This question has changed since you answered it. Check your answer again.
quiz: Question
quiz_several: Question · choose all that apply
quiz_choose: Choose an answer first.
quiz_more: What you chose is right, but something is missing.
quiz_not_this: Not this one.
quiz_peek: Is this it?
quiz_explanation: Why
numbers: Work it out
try_another: Try another
number_sign_key: Plus or minus
number_blank: Type a number first.
number_go_on: Good so far. Now fill in the rest.
number_unreadable: “{typed}” does not read as a number. Type one such as 3.5, −30 or 7/2.
number_ambiguous: “{typed}” could mean {one} or {other}. Type the one you mean, without the comma.
number_sign: The size is right. Look again at the sign.
number_close: That is close. Keep more digits as you work, and round only at the end.
number_wrong: That is not the value. Go through your steps again.

# Traces and code tabs
trace: Step by step
trace_back: Back
trace_next: Next
trace_frame: Frame {number} of {total}
trace_index: index
trace_unset: not set
trace_changed: (changed)
trace_focused: (in focus)
trace_was: was {value}
tabs: Versions of the code

# The learner's work
work: Your work
work_tally: "{done} of {total} done"
work_finished: Finished
work_finished_right: Finished · {right} of {total} right
work_course: "Lessons finished: {done} of {total}"
work_course_finished: You have finished the course.
work_continue: Continue with lesson {number}
work_remaining: What remains
work_again: "Try again: {title}"
work_retry: Questions to try again
work_reading: Read to the end
work_in_browser: Your work is saved in this browser only. It is not sent to a teacher or to anyone else. Browsers sometimes clear what they keep, so export a copy now and then.
work_in_file: Your work is saved in this browser only, and is not sent to a teacher. Firefox keeps each page of a folder apart, so the list of lessons cannot show your progress, and these buttons act on this page alone.
work_blocked: Your work is not being saved, because this page may not use the browser’s storage. Use Copy my work before you leave the page.
work_full: Your latest work is not being saved, because the browser’s storage is full. Use Copy my work or Export before you leave.
work_damaged: Some of your work is not being saved, because what was stored for it cannot be read, and has been left as it is. To mend this, use Export, then Start fresh, then Import.
work_outside_lms: Your work is not being saved in this tab. Open the course from your LMS to have it recorded.
work_name: Your name
work_holds: "An exported file holds your name, a random number that tells you from others of that name, your answers and code, the hints and solutions that you opened, and the time, result and mistake of each check."
work_copy: Copy my work
work_export: Export
work_notebook: Download as a notebook
work_import: Import
work_fresh: Start fresh
work_erase: Erase my work
work_keep: Keep it
work_undo: Undo
work_as_text: Your work as text
copy_done: Copied. Paste it wherever you hand in your work.
copy_by_hand: Your work is selected below. Copy it from there.
export_done: Look for {name} in your downloads. Import reads it in any browser.
export_framed: Look for {name} in your downloads. If it is not there, this frame blocks downloads, so save the text below under that name.
export_blocked: This frame cannot download files. Save the text below as {name}, and Import can read it.
notebook_making: Making the notebook…
notebook_done: Look for {name} in your downloads. Open it in Jupyter, or upload it to Colab.
notebook_blocked: This frame cannot download files. Save the text below as {name}, and open that in Jupyter or Colab.
notebook_failed: The notebook could not be fetched. Check your connection, and try again.
notebook_opening: Run the cells from the top. The lesson’s page has the live figures, and checks your answers.
notebook_left_behind: "This notebook needs files that it cannot carry: {names}. Ask the course’s author for them."
notebook_only_on_page: This part works only on the lesson’s page.
notebook_steps: The steps
notebook_unpack: Unpack the lesson’s files into the folder {folder}, and work there
notebook_start: Run the lesson’s setup
notebook_exercise: An exercise runs apart from the other cells. Delete this line to share its names.
notebook_may_fail: This cell is meant to fail. Run all carries on after it.
notebook_skipped: This cell is skipped, as it may fail or never end. Delete this line to run it.
import_done: "Imported {name}. Pieces of work: {count}."
import_replaced: "Imported {name}. Pieces of work: {count}, of which {newer} replaced newer work here."
import_undone: Your work is as it was before.
import_undone_in_part: The import is undone, except where you have worked since. That work is kept.
import_not_work: "{name} is not a file that Export made. Nothing was changed."
import_other_course: "{name} holds work from another course, “{course}”. Nothing was changed."
import_other_version: "{name} comes from another version of this site, and cannot be read. Nothing was changed."
import_damaged: "{name} is damaged. Nothing was changed."
fresh_ask: Erase your name and all your answers and code for this course from this browser? This cannot be undone.
fresh_done: Your work is erased from this browser.
summary_title: "My work: {course}"
summary_name: "Name: {name}"
summary_empty: Nothing yet.
summary_answer: "Answer: {answer}"
summary_variant: Variant {number}.
summary_first: Right first time.
summary_solved: Right in the end.
summary_wrong: Not right.
summary_edited: Changed since it was last checked.
summary_earlier_first: An earlier answer passed the first check.
summary_earlier_right: An earlier answer passed a check.
summary_question_changed: The question has changed since this was checked.
summary_practising: Checked, and now practising on another version of the question.
summary_practice_right: Right, in practice on another version of the question.
summary_practice_wrong: Not right, in practice on another version of the question.
summary_code_elsewhere: The code is in the browser where it was written.
summary_cell: Python code
summary_cell_under: "{cell}, under “{heading}”"
summary_unchecked: Not checked.
summary_read: Done.
summary_hints: "Hints used: {count}."
summary_revealed: Solution seen.

# The teachers' page
teachers: For teachers
teachers_why: See what your class got wrong, with nothing to install.
teachers_needs_scripts: This page needs JavaScript.
teachers_report: Read your class’s work
teachers_report_how: Ask each learner to type their name at the end of a lesson, press Export, and hand in that file. Drop the files here, or their folder, or the zip from “Download all submissions” in Moodle or Canvas.
teachers_choose: Hand-ins
teachers_private: The files are read in this browser. Nothing is uploaded or kept, and no learner’s code is run.
teachers_reading: Reading the hand-ins…
teachers_done: "Learners in the report below: {count}. Files that you add will join them."
teachers_none: None of these is a hand-in from this course.
teachers_too_large: That comes to more than {most} MB, so it was not added. Extract the zip, and drop its folder.
teachers_failed: The report could not be made. Check your connection, then add the files again.
teachers_print: Print
teachers_clear: Clear
teachers_lms: Put the course in your LMS
teachers_what: What to set
teachers_whole_course: The whole course
teachers_scorm: With grades
teachers_scorm_how: Download a SCORM package, and upload it to your LMS as it is.
teachers_grading_participation: The grade is the share of questions attempted.
teachers_grading_correct: The grade is the share of questions right at the first check.
teachers_scorm_versions: More systems take 1.2, and 2004 has more room for learners’ code. Do not change from one to the other once learners have started. The answers are in the page, so this suits practice and not exams.
teachers_moodle: Add an activity, choose “SCORM package”, and drop in the zip. Set “Number of attempts” to 1, and “Display content structure in player” to “Disabled”. If the file is too large, ask your administrator to allow 20 MB.
teachers_canvas: Open “SCORM” in the course’s menu, upload the zip, and import it as a graded assignment. If “SCORM” is not there, enable it under “Settings”, “Navigation”.
teachers_package_making: Making the package…
teachers_package_done: Downloaded {name}.
teachers_package_failed: The package could not be made. Check your connection, reload this page, and try again.
teachers_package_too_long: SCORM {version} has no room for this many questions. Choose one lesson, or the other version.
teachers_package_unhosted: Packages are made on the published site. Open this page there, in a tab of its own.
teachers_embed: Without grades
teachers_embed_how: This shows it inside a page of your LMS. For one figure or question, press Embed at the end of its lesson.

# The class report. No lesson's page is given the words that begin with report_.
report_title: "Class report: {course}"
report_size: "Learners: {count}"
report_overall: "Right first time: {share}%"
report_left_out_count: "Files not counted: {count}"
report_changed_count: "Questions changed: {count}"
report_claim: A hand-in is the learner’s own claim. It can be edited, and no code in it has been run.
report_grading_participation: A mark is the share of the course’s questions attempted.
report_grading_correct: A mark is the share of the course’s questions right at the first check.
report_format_1: "Hand-ins from an older version, which show a mistake only while it stands: {count}."
report_no_course: This report was made without the course, so it has no marks, and lacks the wording of questions and mistakes. For those, add --course and the course’s folder, or drop the files on the site’s page for teachers.
report_reteach: What to reteach
report_no_mistakes: Nobody made a mistake that the course knows by name.
report_more_mistakes: "Other mistakes, which are under their questions below: {count}."
report_of: of {total} learners
report_mended: Mended since
report_unmended: Not mended yet
report_mended_count: "Mended since: {count}"
report_who: "Not mended yet: {count}"
report_mistake_option: Chose “{option}”.
report_mistake_example: Answered “{answer}”.
report_mistake_unnamed: The mistake that the course calls {name}.
report_mistake_gone: A mistake that the course no longer lists ({name}).
report_number_sign: The right size, with the wrong sign.
report_number_close: Close, but rounded too early or too far.
report_quiz_more: Chose only some of the right options.
report_questions: Each question
report_share: right first time
report_question_tally: "{first} of {tried} right first time · {later} right later · {wrong} not right yet"
report_untouched: "Nobody has answered a question in: {lessons}"
report_first: Right first time
report_later: Right later
report_wrong: Not right yet
report_untried: Not checked
report_help: Who needs help
report_stuck: "Stuck: {count}"
report_stuck_means: They have checked these questions {count} times or more, and are not right yet.
report_idle: "Not started: {count}"
report_idle_means: They handed in a file with nothing checked. Anyone who handed in nothing is not in this report.
report_nobody: Nobody.
report_learners: Each learner
report_learner_tally: "{done} done · {first} right first time"
report_mark: course mark {mark}
report_exported: "{time} UTC"
report_shared_id: "Made in the same browser as, or imported from, the work of: {names}"
report_checks: "Checks: {count}"
report_variant: Variant {number}
report_practice: The answer shown is practice, on variant {number}
report_hints: "Hints: {count}"
report_revealed: Solution seen
report_edited: Edited since it was checked
report_changed_since: The question has changed since
report_made: "Mistake: {mistake}"
report_answer: "Answer: {answer}"
report_cell: Python code
report_code_elsewhere: The code is in the browser where it was written.
report_changed: Questions that have changed
report_changed_for: "Learners who answered an earlier version: {count}. Their first check still counts."
report_gone: "Not in the course now, so it is not counted. Learners who answered it: {count}."
report_left_out: Files not counted
report_pasted: Read the text
report_left_older: The same learner’s {detail} counts in its place.
report_left_other_course: This is work on another course, “{detail}”.
report_left_other_version: This comes from a newer version of Foghill.
report_left_not_work: This is not a file that Export made.
report_left_pasted: This is text, such as Copy my work gives, and has no record of the checks. Ask for the file that Export makes.
report_left_cut_off: This is damaged or cut off, at line {detail}.
report_left_damaged: This is damaged, at “{detail}”.
report_left_not_utf8: This was saved again in another encoding. Ask for the file as Export made it.
report_left_unreadable: This cannot be opened. It may be damaged, or need a password.
report_left_too_large: This holds more than {detail} MB.
report_left_too_many: This holds more than {detail} files.
report_left_too_deep: This zip is inside {detail} others.

# In an LMS
lms_frame: Lesson
lms_bar: Your progress
lms_saved: Your LMS has your results. Your teacher can see them.
lms_saved_short_of_code: Your LMS has your results, but no room for all your code. The rest is kept in this browser only.
lms_saved_without_code: Your LMS has your results, but no room for all your code, so some is not being saved. Use Copy my work before you leave.
lms_failed: Your latest work is not being saved, because the LMS did not take it. Keep this page open while it is tried again.
lms_failed_with_copy: Your latest work is not being saved in your LMS yet. It is being sent again, and this browser keeps a copy for your next visit.
lms_sending: Sending your work to your LMS…
lms_review: Your LMS opened this for review, so it may not record new answers.
lms_absent: No LMS was found, so your results are not sent to a teacher.
lms_retry: Try now
lms_needs_js: This course needs JavaScript to report to your LMS. You can still read it.

# Cells and code exercises. In the check_ and slip_ words, what stands between backticks is shown as code.
cell_label: Python code {number}
scratch: Scratch cell
scratch_open: Scratch
scratch_why: Try an idea with this lesson’s names.
scratch_close: Close
cell_completions: Names that fit
cell_run: Run
cell_stop: Stop
cell_reset: Reset
cell_undo: Undo
cell_output: Output
cell_folded_code: Code
cell_keys: Keys for code
cell_indent: Indent
cell_outdent: Move back a level
cell_shortcuts: Ctrl/⌘ + Enter runs · Esc, Tab leaves
cell_waiting: Getting Python ready…
cell_queued: Waiting for other code on this page to end, or to be stopped…
cell_running: Running…
cell_running_above: Running the cells above first…
cell_stood_in: Your code in cell {number} failed or was stopped, so its starting code ran in its place.
cell_asking: Waiting for your answer…
cell_answer: Your answer
cell_send: Send
cell_run_all: Run all cells
cell_stop_all: Stop running
cell_all_progress: Cell {number} of {count}…
cell_all_done: All cells have run.
cell_all_halted: Stopped at cell {number}.
cell_add_file: Add a file
cell_file_added: The cells can now open `{name}`. It stays in this browser.
cell_file_too_large: "`{name}` is larger than the limit of {megabytes} MB."
cell_file_unread: "`{name}` could not be read. Choose a file, not a folder."
cell_save_file: Save {name}
download_blocked: This frame cannot download files. To get {name}, open the page in a tab of its own.
cell_text: "{text}"
cell_legend: "Its legend names: {names}."
cell_not_shown: This output could not be loaded. Check your connection, then run the code again.
cell_done: Done. Nothing was printed.
cell_stopped: Stopped.
cell_capped: That is too much output to show, so the rest is cut off. If the code does not end, press Stop.
cell_crashed: Python crashed, most likely because it ran out of memory or recursed too deeply. It has been started again.
cell_no_python: Python could not be loaded. Check your connection, then try again.
cell_earlier_failed: "Code above this, which has to run first, failed:"
cell_line: "Line {line}:"
cell_line_elsewhere: "Line {line}, in code that ran earlier:"
cell_picture: A picture drawn by this code. {title}
cell_plot: A plot of {y} against {x}. {title}
cell_no_files: none
cell_new_starter: The author has changed the starting code. Yours is kept below.
cell_take_starter: Use the new starter
cell_keep_mine: Keep mine
exercise: Write the code
exercise_titled: Exercise · {title}
exercise_label: Your code for {name}
exercise_hint: Hint {number} of {total}
exercise_only_hint: Hint
exercise_solution: Show the solution
check_right: Your code gives the right answer in every case.
check_was_right: Your code passed when you last checked it.
check_was_wrong: Press Check to see why.
check_untouched: This is still the starting code. Change it, then check again.
check_too_slow: The check was stopped after {seconds} seconds, and does not count. Look for a loop that never ends. If your code is only slow, check again to give it longer.
check_did_not_run: Your code raised an error before it could be checked. The error is shown above.
check_missing: Your code does not define `{name}`. Keep that name exactly as it is.
check_not_function: "`{name}` should be a function, but your code gives that name to a value. Call the value something else."
check_borrowed: That is pycore's `{name}` doing the work. Write the calculation yourself.
check_constant: Your code gives the same answer whatever it is given. Work the answer out from the inputs.
check_raised: Your code raised an error in this case. The error is shown above.
check_changed_input: The value is right, but your code changes the list or array it was given, which would spoil it for the next use. Make a new one instead.
check_none: Your code gives back `None`. Is a `return` missing?
check_printed: Your code prints, but gives back `None`. Use `return` to hand the answer back.
check_not_finite: Your answer has NaN or infinity in it. Look for a division by zero, the log of zero, or a number that grew too large.
check_not_numbers: The answer should be made of numbers, and yours is not.
check_wants_one: The answer should be one number, and yours is a list or an array.
check_wants_many: The answer should be a list or an array, and yours is one number.
check_shape: Your answer has the shape `{got}`, and it should have `{expected}`.
check_differs: Your code gives a different answer in this case.
check_refused: Your answer is not a right one in this case.
check_says: "{text}"
check_wants_pandas: The answer should be a pandas `{kind}`, and yours is not.
check_columns: Your table has the columns `{got}`, and it should have `{expected}`.
check_rows: "Your answer has the wrong number of rows: {got}, where there should be {expected}."
check_row_order: Your answer has the right row labels, in another order.
check_row_labels: Your answer's rows have different labels. Compare the index, at the left of each row.
check_case: Case
check_expected: Expected
check_got: Yours
slip_caret: In Python, `^` is not a power. Write `x ** 2` to square x.
slip_spelling: Python does not know `{name}`. Did you mean `{nearest}`?
slip_unknown_name: Nothing is called `{name}` yet. Check the spelling, or give it a value before this line.
slip_import: Add the line `{line}` at the top.
slip_package: "There is no package called `{name}` here. You can import Python's standard library and: {packages}."
slip_file: "That file is not here. The course's files are: {files}."
slip_input: "`input()` can ask only when a cell is run, and not in a check or the setup. Put the value in the code instead."
slip_network: Download the file beforehand, add it to the course or the cell, and open it by its name.
slip_threads: A page has one thread and one process. Call the function directly, or in a loop.
slip_shell: A page has no shell. Do it in Python, as with `os.listdir()` or `open(name).read()`, or take the line out.
slip_magic: Take it out, or write it as Python. The magics that work are `%time`, `%timeit`, `%matplotlib` and `%pip install`, and on a first line `%%time`, `%%timeit`, `%%capture`, `%%writefile`, `%%html`, `%%markdown`, `%%latex` and `%%svg`.
slip_await: Here `await` can wait only for timers and for other tasks.
slip_curly_quotes: These are curly quotes, as a word processor makes them. Type straight ones, `"` or `'`, in their place.
slip_typeset_maths: This line has a printed maths sign in it. Python wants `-`, `*`, `/` and `**`.
slip_invisible: This line has an invisible character in it, probably from pasting. Type the line again.
slip_needs_indent: After a line that ends in a colon, indent the next line by four spaces.
slip_indentation: The indentation is uneven. Lines that belong together must start with the same number of spaces.
slip_return_outside: "`return` belongs inside a function. Indent it to line up with the function's other lines."
slip_colon: A line that starts with `def`, `for`, `if`, `else` or `while` must end with a colon.
slip_bracket: The brackets do not pair up. Each one that opens needs one of the same kind to close it.
slip_quote: A piece of text opens with a quote here, and no quote closes it.
slip_equals: To compare two values, write `==`. A single `=` gives a name its value.
slip_times: To multiply, Python needs a `*`, as in `2 * x` or `2 * (x + 1)`.
slip_hidden_function: "`{name}` was a function, until a variable took its name. Rename the variable. If a cell made it, run `del {name}` there too."
slip_none: Something here is `None`. That is what a function gives back when it has no `return`.
slip_dots: There is still a `...` to replace with your own code.
slip_list: Lists do not do arithmetic item by item. Loop over the items, or make an array with `np.array(…)`.
slip_text: Text and numbers do not mix. Convert with `float(…)` or `str(…)`.
slip_shapes: The arrays' shapes do not fit together. Print each one's `.shape` to compare them.
slip_index: Positions start at 0, so the last of n items is at n − 1.
slip_zero: Something was divided by zero. Print the divisor to see why.
slip_overflow: A number grew too large for the computer to hold.
slip_unbound: This name is used before the function gives it a value. Set it first, as in `total = 0`.
slip_recursion: A function keeps calling itself and never stops. It needs a case that returns without another call.
slip_too_big: That array would not fit in memory. Try a smaller one.
slip_memory: Python ran out of memory, and has been started again. Try smaller lists or arrays.

# Figures
figure_step: Step
figure_play: Play
figure_pause: Pause
figure_reset: Reset
figure_show_code: Show the code
figure_change_code: Change the code
figure_source: The figure's code
figure_work_title: The figure “{name}”, changed
figure_original: This is the original figure.
figure_changed: "Changed: this figure runs your code."
figure_change_saved: You have changes to this figure's code.
figure_run_saved: Run my version
figure_restore: Restore the original
figure_running: Running the code…
figure_needs_code: Finish the code and press Run, and it will draw this figure.
figure_reference: Faint grey shows a right answer.
figure_reference_value: "right: {value}"
figure_code_raised: "The code stopped with an error. `{error}`"
figure_code_missing: The figure needs a function called `{name}`.
figure_code_none: "`{name}` gave back `None`, so there is nothing to draw. End it with `return` and the answer."
figure_code_not_numbers: "`{name}` gave `{value}`, where the figure needs numbers."
figure_code_nan: "`{name}` gave `nan`, which means “not a number”, so it cannot be drawn."
figure_code_huge: "`{name}` gave a number that is too large to draw: its size is {size}."
figure_code_many: "`{name}` gave {found} numbers in a list or array, where the figure needs a single number."
figure_code_single: "`{name}` gave one number, where the figure needs {wanted}."
figure_code_shape: "`{name}` gave {found} numbers, where the figure needs {wanted}."
figure_code_no_figure: The code must still define `{name}`, under `@figure(...)`.
figure_code_refused: "{reason}"
figure_code_undrawable: "The figure could not draw what the code gave it. `{error}`"
figure_code_too_much: That is too much to draw. Try fewer points.
figure_code_nonsense: The code gave something that is not a figure, or is too large to show.
figure_code_stopped: The code was stopped after {seconds} seconds. Look for a loop that never ends.
figure_code_crashed: Python crashed while drawing this, most likely because it ran out of memory.
figure_link: Copy a link to this view
figure_link_copied: Link copied
figure_link_by_hand: Right-click to copy
figure_off_plot: Arrowheads mark what is off the plot
figure_waiting: Python is not ready yet. Your move is kept until it is.
figure_failed: The figure could not draw that. Try another setting.
figure_two_way: Moves both ways, with all four arrow keys.
figure_pad_keys: Arrow keys move the pen. Space lowers and lifts it.
figure_plot_of: A plot of {y} against {x}.
figure_diagram: A diagram.

# Python in the page
python_status: Python
python_loading: Starting Python for the figures
python_fetching: Fetching {packages}
python_failed_download: Part of Python did not arrive, so the figures cannot move. You can still read the lesson. Check your connection, then retry.
python_failed_browser: Python could not start, so the figures cannot move. You can still read the lesson. It needs Chrome 112, Firefox 121, Safari 16.4 or newer.
python_failed_crash: Python has stopped, so the figures cannot move. It may have run out of memory. You can still read the lesson.
python_retry: Retry
python_dismiss: Dismiss

# The reader's own table
own_data_title: Fit a line to your own table
own_data_needs_scripts: Fitting a line to your own table needs JavaScript.
own_data_open: Open a CSV or text file
own_data_private: You can also drop it here. It is read on this device and sent nowhere.
own_data_sample: Try {name}
own_data_paste: Or paste cells from a spreadsheet
own_data_example: "hours, score\n1, 52\n2, 61\n4, 74"
own_data_long_paste: Your table is in use. It is too long to show here.
own_data_x: Input (x)
own_data_y: Answer (y)
own_data_unnamed: Column {number}
own_data_has_header: The first row names the columns
own_data_encoding: This file is not UTF-8. If its names or numbers look wrong, choose another encoding.
own_data_doubt: Line {line} has “{cell}”, which can be read in two ways. Which is it?
own_data_decimal_point: "{value} (the decimal mark is a point)"
own_data_decimal_comma: "{value} (the decimal mark is a comma)"
own_data_check_doubt: Some numbers are ambiguous, so check the question above.
own_data_working: Fitting…
own_data_picture: A scatter plot of {y} against {x}, with the fitted line.
own_data_thinned: The picture shows {count} of the rows. The line is fitted to all of them.
own_data_the_line: The line
own_data_rows: rows used
own_data_slope: slope
own_data_intercept: intercept
own_data_loss: loss
own_data_cross_validated: Cross-validated loss
own_data_unseen: the line
own_data_guessing: guessing the mean
own_data_verdict_useful: The line is of use. On rows it has not seen, its loss is {percent}% lower than that of always guessing the mean of {y}.
own_data_verdict_slight: The line is of little use. On rows it has not seen, its loss is only {percent}% lower than that of always guessing the mean of {y}.
own_data_verdict_useless: The line is of no use. On rows it has not seen, always guessing the mean of {y} does about as well, or better.
own_data_verdict_too_few: Here is the line. Judging it on rows it has not seen takes at least five rows.
own_data_verdict_constant_y: "{y} is the same in every row, so the line is flat and there is nothing to predict."
own_data_some_skipped: "Rows left out: {count}, listed below."
own_data_skipped: "Rows left out: {count}"
own_data_skipped_first: "Rows left out: {count} (the first {listed} are listed)"
own_data_skipped_missing: "Line {line} has no value for {column}:"
own_data_skipped_not_number: "On line {line}, {column} is not a number:"
own_data_skipped_other_unit: "On line {line}, {column} has a different unit from the other rows:"
own_data_skipped_ragged: "Line {line} has a different number of cells from the other rows:"
own_data_skipped_summary: "Line {line} is labelled like a summary of other rows:"
own_data_skipped_adds_up: "Line {line} is the sum or the mean of the rows above, perhaps by chance:"
own_data_use_row: Use line {line}
own_data_doubtful: "Doubtful rows in use: {count}"
own_data_some_doubtful: "Doubtful rows in use: {count}, listed below."
own_data_unread: "Columns that are not numbers: {count}"
own_data_unread_cell: "{column} has “{cell}” on line {line}, which cannot be read as a number."
own_data_time: In {column}, {cell} is read as {value}.
own_data_above: "Lines above the table, not used: {count}"
own_data_line: "Line {line}:"
own_data_problem_too_large: This table is larger than {most} MB. Save just the two columns you need, or fewer rows.
own_data_problem_too_wide: This table has more than {most} columns. Save just the ones you need.
own_data_problem_not_text: This is a workbook or document, not plain text. Save it as CSV, or copy its cells and paste them here.
own_data_problem_unreadable: This file does not read as text. Choose its encoding, or save it again as CSV.
own_data_problem_empty: This table is empty.
own_data_problem_no_numbers: No column holds numbers. A line needs two that do; dates and words do not count.
own_data_problem_one_column: Only one column holds numbers. A line needs two that do; dates and words do not count.
own_data_problem_open_quote: A quotation mark on line {line} is not closed, so it swallows the rows below. Close it or remove it.
own_data_problem_long_cell: Line {line} has a cell that is far too long for a table.
own_data_problem_short_header: The header names {names} columns, but line {line} has {cells} cells. If your numbers contain commas, put them in quotes or separate the cells with semicolons. If that header is really a title, remove it.
own_data_problem_no_rows: No row has a number in both of these columns.
own_data_problem_one_row: There is only one usable row, and every line through that point fits it perfectly. A slope takes at least two rows.
own_data_problem_constant_x: "{x} is {value} in every row, so there is no slope to find. Choose an input that varies."
own_data_problem_out_of_range: These numbers are too large for the loss to be worked out. Use larger units.
own_data_problem_failed: The table could not be read. Try again, or paste its cells instead.

# The playground
playground_title: Playground
playground_needs_scripts: The playground needs JavaScript.
playground_data: The data
playground_no_table: Choose a table, or open one of your own.
playground_reading: Reading the table…
playground_target: Column to predict
playground_target_kind: It holds
playground_as_class: a class
playground_as_exact_class: a class, by its exact text
playground_as_number: a number
playground_unanswered: "Rows left out because they have no answer: {count}."
playground_inputs: Inputs
playground_inputs_used: ({used} of {count})
playground_use_all: Tick all
playground_use_none: Tick none
playground_kind_of: How to read {name}
playground_kind_number: number
playground_kind_category: category
playground_kind_exact: exact text
playground_respelt: “{word}” counts as “{usual}”.
playground_unused_constant: It never changes.
playground_unused_label: Its name says that it identifies the rows.
playground_unused_unique: Most rows have a value of their own, as with names or dates.
playground_unused_counter: It goes up by 1 in each row, as row numbers do.
playground_categories: "Categories: {count} ({names})."
playground_rare: "Rows with a rarer value, which the model cannot tell apart: {count}."
playground_gaps_number: "Missing: {count}, filled with the training rows’ mean."
playground_gaps_category: "Missing: {count}, treated as a category."
playground_unread: "Cells that are not numbers in this column’s unit, and count as missing: {count}, such as “{cell}” on line {line}."
playground_times: A time such as 25:30 is read as 25.5.
playground_model_heading: The model
playground_model: Model
playground_model_network: Network
playground_model_line: Line
playground_model_logistic: Logistic
playground_layers: Units in each layer
playground_activation: Activation
playground_rate: Learning rate
playground_steps: Steps
playground_batch_size: Batch size
playground_seed: Random seed
playground_keep_best: Set some rows aside for validation, and keep the model that does best on them
playground_code: The loss and the step, in Python
playground_own_code: This uses your changes to the loss and the step.
playground_code_missing: The code must define a function called `{name}`.
playground_rows: "{count} rows: {training} for training and {held_out} held out."
playground_rows_validated: "{count} rows: {training} for training, {validation} for validation and {held_out} held out."
playground_parameters: The model has {count} parameters.
playground_train: Train
playground_ready: Ready. Press Train.
playground_running: Training…
playground_stopped: Stopped at step {step}.
playground_blew_up: "It blew up after step {step}: the numbers grew too large, or stopped being numbers. Try a smaller learning rate, and check any change to the code."
playground_failed: The code could not train the model.
playground_lost: Python lost track of this run. Press Train to start again.
playground_verdict_useful: The model is of use. On the held-out rows, its loss is {percent}% lower than that of always guessing.
playground_verdict_slight: The model is of little use. On the held-out rows, its loss is only {percent}% lower than that of always guessing.
playground_verdict_useless: The model is no better than guessing on the held-out rows.
playground_overfits: "It overfits: it does far better on the training rows. Try a smaller model, fewer steps or more rows."
playground_kept: This is the model from step {step}, which did best on the validation rows.
playground_kept_before_overfitting: This is the model from step {step}, which did best on the validation rows. Later steps overfit.
playground_few_held_out: Held-out rows are few here ({count}), so another seed may tell another story.
playground_step: step
playground_training: training loss
playground_held_out: held-out loss
playground_guessing: guessing’s loss
playground_accuracy: held-out accuracy
playground_guessing_accuracy: guessing’s accuracy
playground_error: typical held-out error
playground_guessing_error: guessing’s error
playground_log_loss: log loss
playground_squared_error: mean squared error
playground_plot_training: training
playground_plot_held_out: held out
playground_plot_guessing: always guessing
playground_plot_perfect: exactly right
playground_plot_chance: probability
playground_plot_shading: "Deeper shade: lower {target}"
playground_picture_losses: The training loss and the held-out loss at each step, beside the loss of always guessing.
playground_picture_fit: The rows, and what the model predicts for {target} from {inputs}.
playground_picture_truth: The prediction against the truth, for each held-out row.
playground_confusion: What it confuses
playground_confusion_note: Each row is a true class, and each column a prediction. The held-out rows on the shaded diagonal are right.
playground_worst: The worst rows
playground_worst_note: The held-out rows with the highest loss. A mistake in the table often shows up here.
playground_line: line
playground_truth: truth
playground_predicted: prediction
playground_class_chance: "{name} ({chance})"
playground_typed: Try a row of your own
playground_gap: (missing)
playground_prediction: "Prediction:"
playground_typed_not_number: "{name} needs a number, and “{cell}” cannot be read as one of its numbers. Leave it empty if it is missing."
playground_typed_as: “{cell}” is read as {value}.
playground_typed_beyond: In training, {name} ran only from {low} to {high}, so do not trust this.
playground_download: Download as a notebook
playground_download_note: It repeats this run in Jupyter, and contains the columns that you used.
playground_notebook_opening: "# A run from the playground\n\nRun all the cells to repeat it. In the page, the held-out loss was {held_out}, and that of always guessing was {guessing}.\n\nIt needs Python 3.11 or later, and NumPy 2. The first cell unpacks `pycore`, which has the maths."
playground_notebook_data: "## The data\n\nThe columns as the page read them. Text is a category, and `None` is a missing value."
playground_notebook_code: "## The loss and the step"
playground_notebook_training: "## Training\n\n`Task` splits the rows, and learns how to encode each column from the training rows alone."
playground_notebook_predicting: "## A row of your own\n\nThis gives a number, or a probability for each of `task.classes`."
playground_problem_too_large: This table is larger than {most} MB. Save fewer rows or columns.
playground_problem_failed: The table could not be read. Open it again, or paste its cells instead.
playground_problem_one_column: "This table has only one column. It needs two: one to predict, and an input."
playground_problem_no_rows: This is a header, with no rows under it.
playground_problem_few_rows: "Rows with a value for {target}: {count}. Training and judging a model takes at least {fewest}."
playground_problem_constant_target: "{target} is the same in every row, so there is nothing to predict. Choose another column."
playground_problem_many_classes: "{target} has {count} different values, and the playground can tell {most} classes apart. Choose another column or, if it holds numbers, say so."
playground_problem_no_inputs: Tick at least one input.
playground_problem_layers: "Give the number of units in each layer, such as 32, 32. There can be up to {layers} layers, each of 1 to {units} units."
playground_problem_many_numbers: These inputs come to {count} numbers, and the playground can hold {most}. Untick some inputs, or use fewer rows.
playground_problem_many_parameters: This model has {count} parameters, and the playground can train {most}. Use smaller layers, or fewer inputs.
playground_problem_out_of_range: These numbers are too large to work with. Use larger units.
