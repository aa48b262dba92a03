package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"

	"github.com/dimer/dimer/ui/axis"
	"github.com/dimer/dimer/ui/result"
)

// roundTicks returns the places of about as many labelled ticks as wanted, at only
// whole numbers on an axis that counts. A log axis gets unlabelled ones between.
func roundTicks(s axis.Scale, log, counts bool, wanted int) []plot.Tick {
	values := s.Ticks(wanted)
	low, high := s.Ends()
	switch {
	case log && high/low >= 150:
		values = decades(low, high, wanted)
	case log && high/low < 6: // nearly linear, and too short for 1, 2 and 5 to fill
		linear := axis.New(false)
		linear.Include(low)
		linear.Include(high)
		values = linear.Ticks(wanted + 1)
	}
	if counts {
		values = slices.DeleteFunc(values, func(v float64) bool { return math.Abs(v-math.Round(v)) > 1e-9 })
	}
	powers := slices.ContainsFunc(values, func(v float64) bool {
		size := math.Abs(v)
		return size >= 1e6 || size > 0 && size < 0.0009
	})
	var ticks []plot.Tick
	for _, v := range values {
		ticks = append(ticks, plot.Tick{Value: s.Place(v), Label: tickLabel(v, powers)})
	}
	if log && high/low < 1e9 {
		for _, decade := range decades(low/10, high, math.MaxInt32) {
			for factor := range 9 {
				if v := decade * float64(factor+1); v >= low && v <= high {
					ticks = append(ticks, plot.Tick{Value: s.Place(v)})
				}
			}
		}
	}
	return ticks
}

// decades returns at most so many evenly spaced powers of ten between low and high.
func decades(low, high float64, most int) []float64 {
	first, last := int(math.Ceil(math.Log10(low))), int(math.Floor(math.Log10(high)))
	var values []float64
	for power := first; power <= last; power += (last-first)/most + 1 {
		values = append(values, math.Pow10(power))
	}
	return values
}

// tickLabel writes a round value as print does: 0.05, 2,000 or, with powers, 2×10⁻⁵.
func tickLabel(v float64, powers bool) string {
	const digits = 10 // fewer than a float has, to lose the error of computing v
	switch {
	case v < 0:
		return "−" + tickLabel(-v, powers)
	case v == 0:
		return "0"
	case powers:
		mantissa, power := scientific(v, digits)
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
		return strings.TrimPrefix(mantissa+power, "1×")
	case v == math.Trunc(v):
		return result.Count(int(v))
	}
	return result.FormatNumber(v, digits)
}

// scientific returns the two parts of a number such as 2.5×10⁻⁵.
func scientific(v float64, decimals int) (mantissa, power string) {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', decimals, 64), "e")
	n, _ := strconv.Atoi(exponent) // FormatFloat wrote it
	return mantissa, "×10" + superscript(strconv.Itoa(n))
}
