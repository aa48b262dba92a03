package cli

import (
	"context"
	"io"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/parallel"
	"github.com/dimer/dimer/ui/result"
)

// app is one run of the command line: its streams and the flags that all commands share.
type app struct {
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer

	seed     uint64
	threads  int
	reading  readingFlags
	narrow   narrowFlags
	output   outputFlags
	annotate annotateFlags

	datasets []*datasets.Dataset // those opened so far, whose proteins a result may list
	caveats  []string            // on how they were cut down, for every result

	// Set only within a report.
	opened  map[openedFile]any
	collect func(result.Result) // takes the results that would be written

	ownsProcess bool
	started     bool // cobra has accepted the command line
	exploring   atomic.Bool
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "dimer [DATASET]",
		Short:         "Explore protein interaction networks in the terminal",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmd.ValidateRequiredFlags(); err != nil {
				return withUsage(cmd, err)
			}
			if err := checkRequires(cmd); err != nil {
				return err
			}
			if a.threads < 0 {
				return usagef("--threads must not be negative")
			}
			a.started = true
			cmd.SetContext(a.withThreads(cmd.Context()))
			if err := a.output.check(cmd); err != nil {
				return err
			}
			return a.readAnnotations(cmd.Context())
		},
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	flags := root.PersistentFlags()
	flags.Uint64Var(&a.seed, "seed", 1, "seed of all random draws; the same seed gives the same bytes")
	flags.IntVar(&a.threads, "threads", 0, "most threads to use (default all)")
	a.reading.register(root)
	a.output.register(flags)
	a.annotate.register(flags)

	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			if !slices.Contains([]string{"fetch", "report", "man"}, command.Name()) { // these emit no result
				a.output.presentFlags.register(command)
			}
			root.AddCommand(command)
		}
	}
	group("Data", a.datasetsCommand(), a.infoCommand(), a.convertCommand(), a.fetchCommand())

	group("Topology", a.statsCommand(), a.generateCommand(), a.fitCommand(), a.compareCommand())

	group("Two-hybrid screens", a.labelCommand(), a.denoiseCommand(), a.evaluateCommand())

	group("Affinity", a.neighboursCommand(), a.forcesCommand(), a.explainCommand(), a.capsCommand(), a.clusterCommand(), a.enrichCommand())

	group("Your own proteins", a.partnersCommand(), a.subnetCommand(), a.rankCommand())

	group("Everything", a.cardCommand(), a.reportCommand(), a.manCommand())
	for _, command := range root.Commands() {
		if slices.Contains([]string{"convert", "stats", "fit", "compare", "neighbours", "forces", "explain", "caps", "cluster", "partners", "rank"}, command.Name()) {
			a.narrow.register(command)
		}
	}
	root.SetCompletionCommandGroupID("Everything")
	root.SetHelpCommandGroupID("Everything")
	a.explorable(root)
	a.completeAll(root)
	explainMistakes(root)
	return root
}

// withThreads applies --threads to the engines and, if the process is this run's alone, to all else in it.
func (a *app) withThreads(ctx context.Context) context.Context {
	if a.ownsProcess && a.threads > 0 && a.threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(a.threads)
	}
	// Far more threads than processors would only cost each its scratch space.
	return parallel.WithThreads(ctx, min(a.threads, 8*runtime.NumCPU()))
}
