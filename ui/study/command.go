package study

import (
	"slices"

	"github.com/dimer/dimer/ui/result"
)

type command = result.Command

// fullNames is the flag that does what [result.WithFullNames] does.
const fullNames = "--full-names"

// origin is how a subcommand gets a dataset: by its arguments, perhaps from a pipe.
type origin struct {
	pipe, args command
}

// piped returns the origin of what a command prints.
func piped(from command) origin { return origin{append(slices.Clone(from), "|"), command{"-"}} }

// run returns the command line that gives the dataset to a subcommand.
func (o origin) run(subcommand string) command {
	return slices.Concat(o.pipe, command{"dimer", subcommand}, o.args)
}

func (o origin) String() string { return slices.Concat(o.pipe, o.args).String() }

// flags returns the arguments that start a study with the same files, network and seeds.
func (s *Study) flags() command {
	c := s.open.arguments
	if s.open.screens != nil {
		c = c.And(s.open.screens.labelsAsGiven)
	}
	c = c.With("--seed", s.screenSeed()).Flag("screen-model", s.ScreenModel, "")
	if s.Denoised {
		c = c.With("--carry", "--keep", s.Cut)
	}
	if s.open.own != nil {
		c = c.With("--proteins").And(s.open.own.argument())
	}
	if s.Narrowed {
		c = c.With("--narrow").Flag("add", s.Connectors, 0)
	}
	if s.open.seeds != nil {
		c = c.With("--seeds").And(s.open.seeds.argument())
	}
	return s.open.sets.flags(s.closerFlags(s.measureFlag(s.thresholdFlags(c))))
}
