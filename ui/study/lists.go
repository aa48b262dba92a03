package study

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/engine/layout"
	"github.com/dimer/dimer/engine/subnet"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

// The embedded lists of seeds.
const (
	paperSeeds  = "paper-caps"
	cancerSeeds = "cancer"
)

// list is some proteins. It is replaced, never changed.
type list struct {
	path           string   // empty if it was marked by key
	queries        []string // as they were spelt; nil for an embedded list not yet read
	names, missing []string // once matched to a dataset
}

func readList(ctx context.Context, path string, options datasets.Options) (*list, error) {
	queries, err := datasets.ReadList(ctx, path, options)
	return &list{path: path, queries: queries}, err
}

// in returns l matched to a dataset's proteins.
func (l *list) in(data *source) *list {
	matched := *l
	matched.names, matched.missing = data.directory().FindAll(l.queries)
	return &matched
}

// argument returns how a command line gives the list as a file.
func (l *list) argument() command {
	switch {
	case l == nil:
		return nil
	case l.path != "" && l.path != "-":
		return command{}.With(l.path)
	}
	return command{`<(printf '%s\n' ` + result.Quote(l.queries...) + ")"}
}

// resolved returns l by the dataset's own names, for a command that does not know its aliases.
func (l *list) resolved() *list {
	if l == nil || l.names == nil || slices.Equal(l.names, l.queries) {
		return l
	}
	return &list{queries: slices.Concat(l.names, l.missing)}
}

// listArgument returns how a command line gives a list. No alias survives a pipe.
func (s *Study) listArgument(l *list) command {
	if s.wholeOrigin().pipe != nil {
		l = l.resolved()
	}
	return l.argument()
}

// Marked returns the user's own list, or nil if it is empty. A change gives a new pointer.
func (s *Study) Marked() *[]string {
	if s.open.own == nil {
		return nil
	}
	return &s.open.own.names
}

// Mark adds a protein to the user's list, or takes it off again.
func (s *Study) Mark(protein string) {
	var names []string
	if s.open.own != nil {
		names = slices.Clone(s.open.own.names)
	}
	if i := slices.Index(names, protein); i >= 0 {
		names = slices.Delete(names, i, i+1)
	} else {
		names = append(names, protein)
	}
	if s.open.own = (&list{queries: names, names: names}); len(names) == 0 {
		s.ClearMarks()
	}
}

// Narrow has the user's list stand in for the network, and selects one of it.
func (s *Study) Narrow() {
	if s.Narrowed = true; !slices.Contains(s.open.own.names, s.Protein) {
		s.Select(s.open.own.names[0])
	}
}

// ClearMarks empties the user's list.
func (s *Study) ClearMarks() {
	s.open.own, s.open.shelved, s.Narrowed = nil, nil, false
	if a := s.open.annotations; a != nil && a.ofList {
		s.open.annotations = nil
	}
}

const noList result.Hint = "You have no list yet. Press l to open one, or space on a protein in any table to mark it."

// seedList returns the seeds of view 5: those chosen, or else the user's own, or else the paper's.
func (s *Study) seedList() *list { return cmp.Or(s.open.seeds, s.open.own, &s.embeddedSeeds[0]) }

// SeedsName says which list the seeds are.
func (s *Study) SeedsName() string {
	if seeds := s.seedList(); seeds != s.open.own {
		return filepath.Base(seeds.path)
	}
	return "my list"
}

// NextSeeds moves on through the paper's seeds, the cancer list and the user's own.
func (s *Study) NextSeeds() {
	switch path := s.seedList().path; {
	case path == paperSeeds && s.seedList() != s.open.own:
		s.open.seeds = &s.embeddedSeeds[1]
	case s.open.seeds != nil:
		s.open.seeds = nil
	default:
		s.open.seeds = &s.embeddedSeeds[0]
	}
	s.Tc = Defaults().Tc
}

// matchedSeeds is the seeds as the dataset names them.
func (s *Study) matchedSeeds() job.State[*list] {
	data, seeds := s.data(), s.seedList()
	return need(s, "matched seeds", job.Inputs{data, seeds}, func(ctx context.Context) (_ *list, err error) {
		embedded := seeds.path == paperSeeds || seeds.path == cancerSeeds // human, though other organisms share some symbols
		if seeds.queries == nil {
			if seeds, err = readList(ctx, seeds.path, datasets.Options{}); err != nil {
				return nil, err
			}
		}
		if seeds = seeds.in(data.Value); len(seeds.names) == 0 || embedded && !data.Value.directory().Human() {
			return nil, result.Hint("The seeds are not in this dataset. Press l to open a list of your own, or space on a row in any table to mark it.")
		}
		return seeds, nil
	})
}

func (s *Study) subnetCommand() command {
	return slices.Concat(s.wholeOrigin().run("subnet"), command{"--proteins"}, s.listArgument(s.open.own)).
		Flag("add", s.Connectors, 0).With("--seed", s.Seed)
}

func (s *Study) subnet() job.State[*subnet.Subnet] {
	data, own, options := s.proteinsOnly(s.whole()), s.open.own, subnet.Options{Add: s.Connectors, Seed: s.Seed}
	if own == nil && s.Ready() {
		return job.Failed[*subnet.Subnet](noList)
	}
	return need(s, "subnet", job.Inputs{data, own, options}, func(ctx context.Context) (*subnet.Subnet, error) {
		options.Expand = data.Value.Expand
		return subnet.Extract(ctx, data.Value.Interactions, data.Value.Network(), own.names, options)
	})
}

// Subnetwork is the interactions among the user's list, drawn with at most so many nodes.
func (s *Study) Subnetwork(nodes int) Answer {
	among, own := s.subnet(), s.open.own
	return s.show("subnetwork", s.subnetCommand().With("--nodes", nodes), job.Inputs{among, own}, func() result.Result {
		r := result.Subnet(among.Value, own.missing)
		r.Drawing = result.DrawSubnet(among.Value, nodes)
		return r
	})
}

// ListLinks is the same interactions as a table.
func (s *Study) ListLinks() Answer {
	among, own := s.subnet(), s.open.own
	return s.show("list links", s.subnetCommand(), job.Inputs{among, own}, func() result.Result {
		r := result.Subnet(among.Value, own.missing)
		r.Title, r.Drawing = "Links in my list", result.DrawSubnet(among.Value, layout.MostLabelled)
		return r
	})
}

// ListMembers says what became of each name on the user's list.
func (s *Study) ListMembers() Answer {
	among, own := s.subnet(), s.open.own
	return s.show("list members", s.subnetCommand().With("--members", "-"), job.Inputs{among, own}, func() result.Result {
		r := result.SubnetProteins(among.Value, own.missing)
		r.Verdict = result.Verdict{Text: result.Plural(len(own.names), "protein")}
		return r
	})
}

// annotations is the user's own columns.
type annotations struct {
	joined *datasets.Annotations // nil while the dataset has none of their proteins
	path   string
	table  *format.Table // to join again to another dataset
	ofList bool          // they came with the user's list, and go with it
}

// Annotations returns the user's own columns, or nil, and the flags that give a command line the same.
func (s *Study) Annotations() (*datasets.Annotations, result.Command) {
	a := s.open.annotations
	if a == nil {
		return nil, nil
	}
	return a.joined, command{"--annotate"}.With(a.path)
}

// ColouredBy returns the user's column that colours drawings, if there is one.
func (s *Study) ColouredBy() string {
	if a := s.open.annotations; a != nil && a.joined != nil && a.joined.Colour >= 0 {
		return a.joined.Columns[a.joined.Colour].Name
	}
	return ""
}

// NextColour colours drawings by the user's next column of numbers.
func (s *Study) NextColour() {
	next, joined := *s.open.annotations, *s.open.annotations.joined
	for range joined.Columns {
		if joined.Colour = (joined.Colour + 1) % len(joined.Columns); joined.Columns[joined.Colour].Numbers != nil {
			break
		}
	}
	next.joined, s.open.annotations = &joined, &next
}
