package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// usageError is a mistake in the command line itself, as opposed to its input.
type usageError struct{ error }

func usagef(message string, args ...any) error { return usageError{fmt.Errorf(message, args...)} }

func withUsage(cmd *cobra.Command, err error) error {
	return usagef("%w; usage: dimer %s", err, strings.TrimPrefix(cmd.Use, "dimer "))
}

// explainMistakes rewords what cobra says of wrong arguments and flags, which speaks of its own workings.
func explainMistakes(root *cobra.Command) {
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		if valid := cmd.Args; valid != nil {
			cmd.Args = func(cmd *cobra.Command, args []string) error {
				if valid(cmd, args) == nil {
					return nil
				}
				return wrongArguments(cmd, args)
			}
		}
	}
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, args []string) error {
		if topic, _, _ := root.Find(args); len(args) > 0 && topic == root {
			return unknownCommand(root, args[0], "")
		}
		return nil
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
			if _, number := errors.AsType[*strconv.NumError](err); number {
				return usagef("--%s cannot be %q (%s)", invalid.GetFlag().Name, invalid.GetValue(), strings.ReplaceAll(invalid.GetFlag().Usage, "`", ""))
			}
		}
		if args := cmd.Flags().Args(); cmd == root && len(args) > 0 && len(root.SuggestionsFor(args[0])) > 0 {
			return wrongArguments(root, args) // the flag is that of a misspelt command
		}
		return err
	})
}

func wrongArguments(cmd *cobra.Command, args []string) error {
	if cmd.HasParent() {
		return withUsage(cmd, errors.New("wrong number of arguments"))
	}
	return unknownCommand(cmd, args[0], ", and the explorer takes one dataset")
}

func unknownCommand(root *cobra.Command, name, besides string) error {
	if near := root.SuggestionsFor(name); len(near) > 0 {
		return usagef("unknown command %q; did you mean %s?", name, strings.Join(near, " or "))
	}
	return usagef("unknown command %q%s; dimer --help lists the commands", name, besides)
}
