package study

import (
	"context"
	"slices"
	"strings"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

// Files names what to open. Whatever it leaves empty stays as it is.
type Files struct {
	Dataset      string
	Reading      datasets.Options // for Dataset and Screens
	ReadingFlags []string         // the same as flags, for command lines

	Screens      []string // they are the dataset too, if none is named
	Labels, CoIP string
	Seeds        string // of view 5
	List         string // the user's own proteins; a table of them is also Annotate
	Annotate     string
	ColourBy     string
	Sets         []string

	Protein string // to select; it must be found
}

// Opened is the files once they are read, and until then the progress in reading them.
type Opened struct {
	Read, Total int64         // bytes of the present file; Total is 0 if unknown
	Summary     result.Result // what was read and dropped

	dataset     *source
	arguments   command  // that name the dataset and the screens
	screens     *screens // nil for those simulated from the dataset
	seeds, own  *list
	shelved     *list // the user's own, while the dataset has none of it
	annotations *annotations
	sets        *geneSets
	notes       *[]string // on all the files that are open
	protein     string
	asked       bool // for that protein
}

// Open reads files in the background, leaving the study as it is until [Study.Adopt].
func (s *Study) Open(name string, files *Files) job.State[Opened] {
	before, settings := s.open, s.Settings
	before.asked = s.Chosen()
	return job.Need(s.jobs, name, job.Inputs{files}, func(ctx context.Context, report func(Opened)) (Opened, error) {
		o := &opener{Opened: before, Files: *files, settings: settings}
		o.Summary, o.protein = result.Result{}, settings.Protein
		o.Reading.Progress = func(read, total int64) { report(Opened{Read: read, Total: total}) }
		for _, step := range []func(context.Context) error{o.readDataset, o.readScreens, o.readLabels, o.readLists, o.readAnnotations, o.readSets, o.choose} {
			if err := step(ctx); err != nil {
				return Opened{}, err
			}
		}
		if o.notes = new(o.Summary.Notes); !o.fresh {
			o.notes = new(slices.Concat(*before.notes, o.Summary.Notes))
		}
		return o.Opened, nil
	})
}

// Adopt puts files that have been read in place of the open ones.
func (s *Study) Adopt(opened Opened) {
	if s.open.dataset != nil {
		if opened.dataset != s.open.dataset {
			s.history, s.fit, s.comparisonOf = nil, nil, ""
			s.MinFrequency, s.MinForce, s.Denoised, s.Narrowed = Threshold{}, Threshold{}, false, false
			s.jobs.Retire(func(name string) bool { return !strings.HasPrefix(name, jobPrefix) })
		}
		if opened.screens != s.open.screens {
			s.ScreenModel = ""
			s.brake.release()
		}
	}
	s.open, s.Protein = opened, opened.protein
}

// Ready reports whether a dataset is open.
func (s *Study) Ready() bool { return s.open.dataset != nil }
