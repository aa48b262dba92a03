package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value   *T
	allowed []T
}

// choiceFlag gives cmd a flag that sets value to one of allowed, and completes
// to them. The default is what value holds.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, allowed ...T) {
	choiceFlagIn(cmd, cmd.Flags(), value, name, usage, allowed...)
}

// choiceFlagIn is choiceFlag for any of cmd's sets of flags.
func choiceFlagIn[T ~string](cmd *cobra.Command, flags *pflag.FlagSet, value *T, name, usage string, allowed ...T) {
	c := choice[T]{value, allowed}
	flags.Var(c, name, usage+": "+strings.Join(c.words(), ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.words(), cobra.ShellCompDirectiveNoFileComp)))
}

func (c choice[T]) words() []string {
	words := make([]string, len(c.allowed))
	for i, word := range c.allowed {
		words[i] = string(word)
	}
	return words
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return "NAME" }

func (c choice[T]) Set(word string) error {
	value := T(strings.ToLower(word))
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose from %s", strings.Join(c.words(), ", "))
	}
	*c.value = value
	return nil
}

// needsFlag marks the flags of [requires].
const needsFlag = "needs-flag"

// requires makes it a mistake to give a flag without the other that it acts on.
func requires(cmd *cobra.Command, flag, other string) {
	cobra.CheckErr(cmd.Flags().SetAnnotation(flag, needsFlag, []string{other}))
}

func checkRequires(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if needed := f.Annotations[needsFlag]; needed != nil && !cmd.Flags().Changed(needed[0]) {
			err = usagef("--%s needs --%s", f.Name, needed[0])
		}
	})
	return err
}

// commonWords returns the reading flags and the flags of --annotate that the user gave, word for word.
func (a *app) commonWords(cmd *cobra.Command) (reading, annotate []string, err error) {
	err = cmd.Flags().ParseAll(a.args, func(f *pflag.Flag, value string) error {
		switch word := "--" + f.Name + "=" + value; {
		case cmd.Root().PersistentFlags().Lookup(f.Name) == nil, slices.Contains([]string{"output", "seed", "threads"}, f.Name):
		case f.Name == "annotate" || f.Name == "colour-by":
			annotate = append(annotate, word)
		default:
			reading = append(reading, word)
		}
		return nil
	})
	return reading, annotate, err
}
