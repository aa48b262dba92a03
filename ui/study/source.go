package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"sync"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

// source is a dataset that views can show: one that was opened, or one derived from it.
type source struct {
	*datasets.Dataset
	label     string
	origin    origin // only of one that was opened; see Study.origin
	words     *affinity.Counts
	directory func() *datasets.Directory
	absence   string // why a protein may not be in it, and what to press
	hub       string // the best connected protein, or the commonest word
}

func newSource(data *datasets.Dataset, from origin) *source {
	net, label := data.Network(), filepath.Base(datasets.Label(data.Name))
	return &source{
		Dataset: data, label: label, origin: from, directory: data.Directory, absence: "is not in " + label + "; press / to find another",
		hub: highest(net.Names, func(v network.Node) float64 { return float64(net.Degree(v)) }),
	}
}

// highest returns the first of the names with the highest score.
func highest(names network.Names, score func(network.Node) float64) (name string) {
	best := math.Inf(-1)
	for v := range network.Node(len(names)) {
		if score(v) > best {
			name, best = names[v], score(v)
		}
	}
	return name
}

func (d *source) names() network.Names {
	if d.words != nil {
		return d.words.Names
	}
	return d.Network().Names
}

func (d *source) isCorpus() bool { return d.Format == format.Text }

// countWords counts a corpus at once, since until then it has no nodes to find or select.
func (d *source) countWords(ctx context.Context, options affinity.WordOptions) (err error) {
	if !d.isCorpus() {
		return nil
	}
	if d.words, err = d.Counts(ctx, options); err != nil {
		return err
	}
	d.hub = highest(d.words.Names, func(v network.Node) float64 { return d.words.Frequency[v] })
	d.directory = sync.OnceValue(func() *datasets.Directory {
		words := make([]network.Protein, len(d.words.Names))
		for i, word := range d.words.Names {
			words[i] = network.Protein{ID: word, Name: word}
		}
		return datasets.NewDirectory(words)
	})
	return nil
}

// derive returns a source of some of d's proteins, which keep their full names.
func (d *source) derive(in *network.Interactions, label, absence string) *source {
	derived := newSource(datasets.New(d.Name, in, d.Expand), origin{})
	derived.label, derived.absence, derived.directory = label, absence, d.directory
	return derived
}

// lacks returns an error that says what to press, if a protein is not among names.
func (d *source) lacks(protein string, names network.Names) error {
	if _, ok := names.Index(protein); !ok {
		return fmt.Errorf("%s %s", protein, d.absence)
	}
	return nil
}

// opened is the dataset as it was read.
func (s *Study) opened() job.State[*source] {
	data := s.open.dataset
	if data == nil {
		return job.Pending[*source]()
	}
	return need(s, "opened", job.Inputs{data}, func(context.Context) (*source, error) { return data, nil })
}

// whole is the network before it is narrowed to the user's list.
func (s *Study) whole() job.State[*source] {
	if s.Denoised {
		return s.denoised()
	}
	return s.opened()
}

// data is the network that the views show.
func (s *Study) data() job.State[*source] {
	if !s.Narrowed {
		return s.whole()
	}
	whole, among := s.whole(), s.subnet()
	return need(s, "narrowed", job.Inputs{whole, among}, func(context.Context) (*source, error) {
		if len(among.Value.Links) == 0 {
			return nil, errors.New("no interaction joins any two of your list; press w to widen again, or + in view 6 to add connectors")
		}
		return whole.Value.derive(among.Value.Interactions(whole.Value.Interactions, whole.Value.Expand), whole.Value.label+", my list",
			"has no partner in your list; press w to widen again, or / to find another"), nil
	})
}

// network is data for a result that only proteins have.
func (s *Study) network() job.State[*source] { return s.proteinsOnly(s.data()) }

func (s *Study) proteinsOnly(data job.State[*source]) job.State[*source] {
	if s.Corpus() {
		return job.Failed[*source](result.Hint("This is for proteins, and a text is open. Press 4 for its words, or o to open a network."))
	}
	return data
}

// wholeOrigin and origin say how a command line comes by whole and by data.
func (s *Study) wholeOrigin() origin {
	switch {
	case s.Denoised:
		return s.denoisedOrigin()
	case s.Ready():
		return s.open.dataset.origin
	}
	return origin{}
}

func (s *Study) origin() origin {
	if s.Narrowed {
		from := s.wholeOrigin()
		from.args = from.args.With("--among").And(s.listArgument(s.open.own)).Flag("add", s.Connectors, 0)
		return from
	}
	return s.wholeOrigin()
}

// Heading says what the views show, and its size.
func (s *Study) Heading() (name, size string) {
	switch data := s.data(); {
	case !data.Ready && !s.Ready():
		return "opening…", ""
	case !data.Ready && data.Running:
		return "making the network…", ""
	case !data.Ready:
		return "no network", ""
	case data.Value.words != nil:
		return data.Value.label, result.Plural(len(data.Value.words.Names), "word")
	default:
		net := data.Value.Network()
		return data.Value.label, result.Plural(net.Nodes(), "protein") + " · " + result.Plural(net.Edges(), "interaction")
	}
}

// Info says how the dataset was read, with the notes on every open file.
func (s *Study) Info() Answer {
	data, notes := s.opened(), s.open.notes
	return need(s, "info", job.Inputs{data, notes}, func(context.Context) (*result.Result, error) {
		r := result.Info(data.Value.Dataset)
		r.Notes = *notes
		return &r, nil
	})
}

// Search finds proteins for a query that may be half typed: in the dataset, and
// then in screens that were opened beside it. It fails if there are none.
func (s *Study) Search(name, query string) job.State[[]network.Protein] {
	const most = 30
	data, beside := s.opened(), s.open.screens
	return need(s, name, job.Inputs{data, beside, query}, func(context.Context) ([]network.Protein, error) {
		directories := []*datasets.Directory{data.Value.directory()}
		if beside != nil && beside.err == nil {
			directories = append(directories, beside.input.Reported.Directory())
			if _, err := directories[0].Find(query); err != nil {
				if _, err := directories[1].Find(query); err == nil {
					directories = directories[1:]
				}
			}
		}
		for _, directory := range directories {
			if found := directory.Search(query, most); len(found) > 0 {
				return found, nil
			}
		}
		_, err := directories[0].Find(query)
		return nil, err
	})
}
