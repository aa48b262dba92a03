package cli

import (
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/ui/figure"
	"github.com/dimer/dimer/ui/result"
)

// reporter fills a report by running subcommands within this process, so that
// the command under each result is the very one that gave it.
type reporter struct {
	reportFlags
	app     *app
	data    *datasets.Dataset
	dataset string // as the user named it

	readingWords, annotateWords []string // flags to pass on

	section figure.Section // the one being filled
}

// openedFile is a file read in one way. A report reads each only once, as standard input demands.
type openedFile struct {
	name string
	as   reflect.Type
}

// passOn notes the flags common to all commands that the user gave.
func (r *reporter) passOn(cmd *cobra.Command) (err error) {
	r.readingWords, r.annotateWords, err = r.app.commonWords(cmd)
	return err
}

// run runs a subcommand and returns its results: the main one, and then those bound for further files.
func (r *reporter) run(ctx context.Context, command string, operands []string, flags ...string) ([]result.Result, error) {
	if slices.Contains(operands, r.dataset) {
		flags = slices.Concat(flags, r.readingWords)
	}
	flags = slices.Concat(flags, []string{"--seed", strconv.FormatUint(r.app.seed, 10)})

	var results []result.Result
	var said strings.Builder
	child := &app{
		stdin: r.app.stdin, stdout: &said, stderr: &said, opened: r.app.opened,
		collect: func(answer result.Result) { results = append(results, answer) },
	}
	child.reading.stdinRead = r.app.reading.stdinRead
	root := child.rootCommand()
	root.SetArgs(commandWords(command, operands, flags, r.annotateWords, []string{"--threads", strconv.Itoa(r.app.threads)}))
	err := root.ExecuteContext(ctx)
	if r.app.reading.stdinRead = child.reading.stdinRead; err != nil {
		return nil, err
	}

	last := len(results) - 1 // a command saves its further files first
	main := results[last]
	if child.annotate.joined != nil { // on its own, a command refuses annotations that it cannot join
		flags = slices.Concat(flags, r.annotateWords)
	}
	main.Command = result.Command{"dimer", command}.Names(operands...).And(result.Command{result.Quote(flags...)})
	main.Notes = slices.Clone(main.Notes)
	for note := range strings.Lines(said.String()) {
		if note = strings.TrimSpace(note); !slices.Contains(r.data.Warnings, note) { // info gives those once
			main.Notes = append(main.Notes, note)
		}
	}
	return slices.Concat([]result.Result{main}, results[:last]), nil
}

func commandWords(command string, operands []string, flags ...[]string) []string {
	if slices.ContainsFunc(operands, func(s string) bool { return len(s) > 1 && s[0] == '-' }) {
		return slices.Concat([]string{command}, slices.Concat(flags...), []string{"--"}, operands)
	}
	return slices.Concat([]string{command}, operands, slices.Concat(flags...))
}

// show runs a subcommand on the dataset and adds its result to the section. If
// it has no answer for this dataset, the section gives its reason instead.
func (r *reporter) show(ctx context.Context, command string, names []string, flags ...string) (result.Table, bool) {
	results, err := r.run(ctx, command, slices.Concat([]string{r.dataset}, names), flags...)
	if err != nil {
		r.remark("No result from " + command + ": " + err.Error() + ".")
		return result.Table{}, false
	}
	r.section.Results = append(r.section.Results, results...)
	return results[0].Table, true
}

func (r *reporter) remark(text string) { r.section.Remarks = append(r.section.Remarks, text) }
