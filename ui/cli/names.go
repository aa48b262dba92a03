package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/ui/result"
)

// readNames returns the names typed as arguments, which commas may join, and those
// of lists: the one that a flag names, if any, and each argument that is a file's path or "-".
func (a *app) readNames(ctx context.Context, args []string, list string) (typed, listed []string, err error) {
	var lists []string
	if list != "" {
		lists = append(lists, list)
	}
	for _, arg := range args {
		// A bare word is a protein, even beside a file of that name.
		if _, err := os.Stat(arg); arg == "-" || err == nil && strings.ContainsAny(arg, `./\`) {
			lists = append(lists, arg)
		} else {
			typed = append(typed, strings.FieldsFunc(arg, func(r rune) bool { return r == ',' || r == '\n' })...)
		}
	}
	for _, list := range lists {
		names, err := a.readList(ctx, list)
		if err != nil {
			return nil, nil, err
		}
		listed = append(listed, names...)
	}
	if len(typed)+len(listed) == 0 && len(args) > 0 {
		return nil, nil, usagef("the names are empty")
	}
	return typed, listed, nil
}

// finder places a list's names: it returns what they mean, and those that it cannot place.
type finder func(queries []string) (names, missing []string)

// findListed places a list's names in data. It is an error if it can place none of them.
func findListed(data *datasets.Dataset, find finder, queries []string) (names, missing []string, err error) {
	if names, missing = find(queries); len(names) == 0 && len(missing) > 0 {
		err = fmt.Errorf("none of the listed names is in %s: %s", datasets.Label(data.Name), result.Some(missing))
	}
	return names, missing, err
}

// findList reads a list and places its names in data, with a note of those that it cannot.
func (a *app) findList(ctx context.Context, data *datasets.Dataset, list string) ([]string, error) {
	queries, err := a.readList(ctx, list)
	if err != nil {
		return nil, err
	}
	names, missing, err := findListed(data, data.Directory().FindAll, queries)
	if err == nil {
		a.note(result.NotFound(missing)...)
	}
	return names, err
}

// chosen finds the proteins or words that the user named. A name typed wrong is an error, but a list may hold some that the network lacks.
func (a *app) chosen(ctx context.Context, scored scoredDataset, args []string, list string) ([]string, error) {
	typed, listed, err := a.readNames(ctx, args, list)
	if err != nil {
		return nil, err
	}
	listed, missing, err := findListed(scored.data, scored.findAll, listed)
	if err != nil {
		return nil, err
	}
	a.note(result.NotFound(missing)...)
	return scored.find(append(typed, listed...)...)
}
