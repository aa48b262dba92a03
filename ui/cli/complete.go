package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/ui/result"
)

// completeAll gives a command and all below it shell completion for what the
// placeholders in their Use lines and flags stand for. Any other word completes as a file.
func (a *app) completeAll(cmd *cobra.Command) {
	if cmd.ValidArgsFunction == nil && cmd.ValidArgs == nil {
		cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return a.complete(cmd, placeholderAt(cmd.Use, len(args)), args, typed)
		}
	}
	for _, flags := range []*pflag.FlagSet{cmd.Flags(), cmd.PersistentFlags()} {
		flags.VisitAll(func(f *pflag.Flag) {
			if _, has := cmd.GetFlagCompletionFunc(f.Name); has {
				return
			}
			cobra.CheckErr(cmd.RegisterFlagCompletionFunc(f.Name, func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
				return a.complete(cmd, flagPlaceholder(cmd, f), args, typed)
			}))
		})
	}
	for _, sub := range cmd.Commands() {
		a.completeAll(sub)
	}
}

// placeholderAt returns what a Use line has for the argument at an index, or "" past its last.
func placeholderAt(use string, index int) string {
	for i, word := range strings.Fields(use)[1:] {
		name := strings.Trim(word, "[].")
		switch {
		case strings.HasPrefix(name, "-"):
			return ""
		case i < index && !strings.Contains(word, "..."):
		case name == "NAME" || name == "A" || name == "B":
			return "PROTEIN"
		default:
			return name
		}
	}
	return ""
}

func flagPlaceholder(cmd *cobra.Command, f *pflag.Flag) string {
	switch {
	case f.Name == "protein", f.Name == "around":
		return "PROTEIN"
	case f.Name == "screens":
		return "SCREENS"
	case f.Name == "seeds", f.Name == "proteins" && placeholderAt(cmd.Use, 0) != "SCREENS": // denoise writes that file
		return "LIST"
	case f.Name == "sets":
		return "SETS"
	}
	name, _ := pflag.UnquoteUsage(f)
	return name
}

func (a *app) complete(cmd *cobra.Command, placeholder string, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var found []cobra.Completion
	switch placeholder {
	case "PROTEIN":
		return a.completeProtein(cmd, args, typed), cobra.ShellCompDirectiveNoFileComp
	case "DATASET", "SCREENS":
		found = embeddedNames(datasets.NetworkKind)
	case "LIST":
		found = embeddedNames(datasets.ListKind)
	case "SETS":
		found = datasets.EmbeddedSets()
	case "FILE", "LABELS":
	default:
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	// Shells offer files when no name is left.
	return slices.DeleteFunc(found, func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
}

func embeddedNames(kind datasets.Kind) (names []cobra.Completion) {
	for _, entry := range datasets.Catalogue() {
		if entry.Kind == kind {
			names = append(names, cobra.CompletionWithDesc(entry.Name, entry.Description))
		}
	}
	return names
}

// completeProtein offers the proteins of the dataset on the line, or else of the default one.
func (a *app) completeProtein(cmd *cobra.Command, args []string, typed string) (names []cobra.Completion) {
	dataset := datasets.Default
	if len(args) > 0 && placeholderAt(cmd.Use, 0) == "DATASET" {
		dataset = args[0]
	}
	if dataset == "-" {
		return nil
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), 2*time.Second) // the user's shell is waiting
	defer cancel()
	data, err := datasets.Open(ctx, dataset, a.readOptions())
	if err != nil {
		return nil
	}
	for _, p := range data.Interactions.Proteins {
		// Some shells expand what they are offered, so a name that needs quoting is left out.
		if strings.HasPrefix(strings.ToUpper(p.Name), strings.ToUpper(typed)) && result.Quote(p.Name) == p.Name {
			names = append(names, p.Name)
		}
	}
	return names
}
