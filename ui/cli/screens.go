package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/engine/mcmc"
	"github.com/dimer/dimer/engine/twohybrid"
)

const screensHelp = `SCREENS is one or more tables "bait prey experiment hits". Without an experiment
column each file is one experiment, and without hits each row is one hit. BioGRID
and MITAB files give their two-hybrid rows. An embedded network's name, or any
network with --simulate, stands for a screen simulated from it, with labels.`

// modelsHelp lists the models, one to a line.
func modelsHelp() string {
	var help strings.Builder
	help.WriteString("Models:")
	for _, m := range twohybrid.Models() {
		fmt.Fprintf(&help, "\n  %-17s %s", m.Name, m.Summary)
	}
	return help.String()
}

func modelNames() []string {
	var names []string
	for _, m := range twohybrid.Models() {
		names = append(names, m.Name)
	}
	return names
}

// openScreens reads the screens in some files, or simulates one from a network.
func (a *app) openScreens(ctx context.Context, names []string, simulate bool) (*datasets.TwoHybrid, error) {
	var files []*datasets.Dataset
	for _, name := range names {
		_, embedded := datasets.Embedded(name)
		if simulate = simulate || embedded; simulate && len(names) > 1 {
			return nil, usagef("a screen is simulated from one network alone, so %s cannot come with other files", name)
		}
		file, err := a.open(ctx, name)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	if simulate {
		return datasets.SimulatedTwoHybrid(files[0], a.seed)
	}
	return datasets.NewTwoHybrid(files...)
}

// fitFlags say what a two-hybrid model learns from, and how it is fitted.
type fitFlags struct {
	options                   twohybrid.Options
	labels, covariates, fixed string
	simulate                  bool
}

func (f *fitFlags) register(cmd *cobra.Command) {
	o, flags := &f.options, cmd.Flags()
	flags.StringVar(&f.labels, "labels", "", "learn from `LABELS`, a table \"a b label\" with 1 for true and 0 for false")
	flags.StringVar(&f.covariates, "covariates", "", "add the evidence in `FILE`, a table \"a b NAME...\"")
	flags.StringVar(&f.fixed, "fixed", "", "hold the parameters at the means in `FILE`, as --parameters writes it")
	flags.BoolVar(&f.simulate, "simulate", false, "take SCREENS as a network, and simulate a screen from it")
	flags.IntVar(&o.Chains, "chains", mcmc.DefaultChains, "run `N` chains")
	flags.IntVar(&o.Samples, "samples", 0, fmt.Sprintf("keep `N` draws of each chain (default until converged, at most %d)", mcmc.MaxSamples))
	flags.IntVar(&o.Warmup, "warmup", mcmc.DefaultWarmup, "discard the first `N` draws of each chain")
	flags.StringArrayVar(&o.Noisy, "noisy", nil, "model promiscuity in this `EXPERIMENT` only; may repeat (default chosen from the data)")
	choiceFlag(cmd, &o.Coding, "coding", "how generative, bader and bayes-bader read hits", twohybrid.AnyHit, twohybrid.HitCount, twohybrid.CoreOnly)
	choiceFlag(cmd, &o.Inference, "inference", "how generative-noise is fitted", twohybrid.Gibbs, twohybrid.BeliefPropagation)
}

// read returns the input and the options that the flags stand for.
func (f *fitFlags) read(cmd *cobra.Command, a *app, names []string) (_ *datasets.TwoHybrid, opts twohybrid.Options, err error) {
	switch opts = f.options; {
	case opts.Chains < 1 || opts.Chains > mcmc.MaxChains:
		return nil, opts, usagef("--chains must be from 1 to %d", mcmc.MaxChains)
	case opts.Samples < 1 && cmd.Flags().Changed("samples"):
		return nil, opts, usagef("--samples must be at least 1")
	case opts.Warmup < 0:
		return nil, opts, usagef("--warmup must not be negative")
	case opts.Warmup == 0:
		opts.Warmup = mcmc.NoWarmup
	case !cmd.Flags().Changed("warmup"):
		opts.Warmup = 0 // which lets it grow
	}
	opts.Seed = a.seed
	screens, err := a.openScreens(cmd.Context(), names, f.simulate)
	if err != nil {
		return nil, opts, err
	}
	for _, file := range []struct {
		name     string
		expected []string
		use      func(*format.Table) error
	}{
		{f.labels, datasets.LabelColumns(), screens.ReadLabels},
		{f.covariates, nil, screens.ReadCovariates},
		{f.fixed, datasets.ParameterColumns(), func(table *format.Table) (err error) {
			opts.Fixed, err = datasets.FixedParameters(table)
			return err
		}},
	} {
		if file.name == "" {
			continue
		}
		table, err := a.readTable(cmd.Context(), file.name, file.expected...)
		if err == nil {
			err = file.use(table)
		}
		if err != nil {
			return nil, opts, err
		}
	}
	a.note(screens.Warnings...)
	return screens, opts, nil
}
