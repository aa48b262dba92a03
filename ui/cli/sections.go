package cli

import (
	"context"

	"github.com/dimer/dimer/engine/network"
)

// reportSection is one part of a report. Its run returns an error only for a fault in the user's input.
type reportSection struct {
	title              string
	run                func(*reporter, context.Context) error
	methods, reference string
}

const (
	topologyPaper = "Schneider CM, de Arcangelis L, Herrmann HJ (2011). Modeling the topology of protein interaction networks. arXiv:1107.5816."
	screensPaper  = "Sontag D, Singh R, Berger B (2007). Probabilistic modeling of systematic errors in two-hybrid experiments. Pacific Symposium on Biocomputing, 445–457."
	affinityPaper = "Guo, Guo and Wang (2011). An activation force-based affinity measure for analyzing complex networks. Scientific Reports 1, 113. doi:10.1038/srep00113."
)

func reportSections() []reportSection {
	return []reportSection{
		{"Data", (*reporter).dataSection, "The data were analysed with dimer " + version() + ", with the thresholds stated beside each result.", ""},
		{"Topology", (*reporter).topologySection,
			"Topology was measured on the undirected network of distinct pairs, without weights or self-interactions.", ""},
		{"Proteins", (*reporter).proteinsSection,
			"Links were weighted by activation force, and two nodes were called alike by the overlap of their forces to the same partners " +
				"(Guo et al. 2011); the p-values of affinities are against networks shuffled with degrees kept, and are not corrected for choosing the best.", affinityPaper},
		{"List", (*reporter).listSection,
			"The list's interactions were counted against random lists matched for degree. Proteins close to it were sought by affinity " +
				"(Guo et al. 2011), against such lists with the Benjamini–Hochberg correction, and by a random walk that restarts at the list.", affinityPaper},
		{"Modules", (*reporter).modulesSection,
			"Modules were found by the Louvain method; a module's descriptor, where there is one, is its Gene Ontology term of lowest hypergeometric p.", ""},
		{"Screens", (*reporter).screensSection,
			"Two-hybrid pairs were scored with the error model named in that section, which builds on Sontag et al. (2007); " +
				"convergence was judged by R̂ and effective sample size.", screensPaper},
		{"Model", (*reporter).modelSection,
			"A model of preferential depletion and similarity, after Schneider et al. (2011), was fitted by simulating networks of the same size.", topologyPaper},
	}
}

// figureFile is where the commands shown would draw. Some lay out a drawing only when asked for one.
const figureFile = "figure.svg"

func (r *reporter) dataSection(ctx context.Context) error {
	r.show(ctx, "info", nil)
	return nil
}

// hasNetwork reports whether the dataset is one of proteins, and says so in the section if not.
func (r *reporter) hasNetwork() bool {
	if r.data.Corpus != "" {
		r.remark("This needs a network of proteins, and the dataset is a text.")
	}
	return r.data.Corpus == ""
}

func (r *reporter) topologySection(ctx context.Context) error {
	if r.hasNetwork() {
		r.show(ctx, "stats", nil, "--plot", figureFile)
	}
	return nil
}

func (r *reporter) proteinsSection(ctx context.Context) error {
	names := r.proteins
	switch {
	case len(names) > 0:
	case r.data.Corpus != "":
		r.remark("Name the words to describe with --protein.")
	default:
		names = []string{bestConnected(r.data.Network())}
		r.remark(names[0] + " is described because it has the most partners. Choose others with --protein.")
	}
	for _, name := range names {
		if nearest, ok := r.show(ctx, "neighbours", []string{name}, "--p-values", "--plot", figureFile); ok && nearest.Rows > 0 {
			neighbours, _ := nearest.Column("neighbour")
			r.show(ctx, "explain", []string{name, neighbours.Text(0)})
		}
		if r.data.Corpus == "" {
			r.show(ctx, "partners", []string{name})
		}
	}
	return nil
}

func bestConnected(net *network.Network) string {
	var best network.Node
	for v := range network.Node(net.Nodes()) {
		if net.Degree(v) > net.Degree(best) {
			best = v
		}
	}
	return net.Names[best]
}

func (r *reporter) listSection(ctx context.Context) error {
	seeds := r.seeds
	switch {
	case !r.hasNetwork():
		return nil
	case seeds != "":
	case r.data.Directory().Human():
		seeds = "paper-caps"
		r.remark("The list is paper-caps, the cancer proteins that Guo et al. (2011) name. Give your own with --seeds.")
	default:
		r.remark("The embedded lists are of human proteins, and these are not. Give your own with --seeds.")
		return nil
	}
	r.show(ctx, "subnet", nil, "--proteins", seeds, "--plot", figureFile)
	r.show(ctx, "caps", nil, "--seeds", seeds, "--plot", figureFile)
	r.show(ctx, "rank", nil, "--by", "walk", "--seeds", seeds, "--candidates")
	return nil
}

func (r *reporter) modulesSection(ctx context.Context) error {
	if r.hasNetwork() {
		r.show(ctx, "cluster", nil, "--method", "louvain", "--summary")
	}
	return nil
}

func (r *reporter) screensSection(ctx context.Context) error {
	if len(r.screens) == 0 {
		r.remark("No two-hybrid screens were given. Name them with --screens, which may be the dataset itself.")
		return nil
	}
	var labels []string
	if r.labels != "" {
		labels = []string{"--labels", r.labels}
	}
	results, err := r.run(ctx, "denoise", r.screens, append(labels, "--proteins", "proteins.tsv", "--parameters", "parameters.tsv", "--plot", figureFile)...)
	if err != nil {
		return err
	}
	r.section.Results = results
	if r.labels == "" {
		r.remark("Without --labels the models cannot be tested on these screens.")
	} else if results, err = r.run(ctx, "evaluate", r.screens, append(labels, "--plot", figureFile)...); err != nil {
		r.remark("No result from evaluate: " + err.Error() + ".")
	} else {
		r.section.Results = append(r.section.Results, results...)
	}
	return nil
}

func (r *reporter) modelSection(ctx context.Context) error {
	if r.fit == noFit {
		r.remark("No model was fitted, because of --fit none.")
	} else if r.hasNetwork() {
		r.show(ctx, "fit", nil, "--model", r.fit, "--plot", figureFile)
	}
	return nil
}
