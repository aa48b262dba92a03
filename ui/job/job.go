// Package job runs the explorer's background work.
//
// Nothing is started or stopped by hand. After every message the explorer says
// again what it needs and from which inputs; a job starts when its inputs are
// new, and replaces the one that had the old inputs. A job's [State] can be an
// input of another, so the panes form a graph that recomputes only what changed.
package job

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dimer/dimer/engine/parallel"
)

// Work computes a value. It may report snapshots on the way, and must not
// change one that it has reported.
type Work[V any] func(ctx context.Context, report func(V)) (V, error)

// Inputs is all that a job's value depends on: comparable values, and the
// states of other jobs.
type Inputs []any

// Runner holds the jobs by name. Only [Runner.News] may be called from another goroutine.
type Runner struct {
	ctx     context.Context
	stop    context.CancelFunc
	slots   map[string]*slot
	epochs  int
	news    chan struct{}
	running sync.WaitGroup
}

// slot is one named job, through its changes of input.
type slot struct {
	inputs    []any     // with each state replaced by its epoch
	snapshots []*update // of the states among the inputs, when run started
	epoch     int       // changes with inputs, but not with their snapshots; 0 while they are not ready
	run       *run
	last      *update // the newest value, which outlives its inputs until the next
	lastEpoch int
}

// run is one call of a job's work. A replaced run still writes here, but nobody reads.
type run struct {
	cancel context.CancelFunc
	newest atomic.Pointer[update]
	done   chan struct{}
}

type update struct {
	value any
	err   error
	final bool
}

// NewRunner returns a runner whose jobs end with ctx.
func NewRunner(ctx context.Context) *Runner {
	ctx, stop := context.WithCancel(ctx)
	return &Runner{ctx: ctx, stop: stop, slots: map[string]*slot{}, news: make(chan struct{}, 1)}
}

// News blocks until some job has something new. It returns false once the runner is closed.
func (r *Runner) News() bool {
	select {
	case <-r.news:
		return true
	case <-r.ctx.Done():
		return false
	}
}

// Close cancels every job, and returns a channel that is closed when all have ended.
func (r *Runner) Close() <-chan struct{} {
	r.stop()
	ended := make(chan struct{})
	go func() {
		r.running.Wait()
		close(ended)
	}()
	return ended
}

// Forget cancels a job and drops its value.
func (r *Runner) Forget(name string) {
	if s := r.slots[name]; s != nil {
		s.halt()
		delete(r.slots, name)
	}
}

// Retire forgets every job but those that keep approves, when all their values are out of date.
func (r *Runner) Retire(keep func(name string) bool) {
	for name := range r.slots {
		if !keep(name) {
			r.Forget(name)
		}
	}
}

// Need returns the state of the named job, starting it first if inputs are new.
// It never blocks. The job waits until each state among inputs is ready, and
// takes on their errors. When such a state only moves to a later snapshot, work
// is not cancelled but run again after it ends, so a fast stream cannot starve it.
func Need[V any](r *Runner, name string, inputs Inputs, work Work[V]) State[V] {
	s := r.slots[name]
	if s == nil {
		s = &slot{}
		r.slots[name] = s
	}
	identity, snapshots, upstream := resolve(inputs)
	if !upstream.Ready {
		s.halt()
		return stateOf[V](s.last, upstream)
	}
	if s.epoch == 0 || !slices.Equal(identity, s.inputs) {
		s.halt()
		r.epochs++
		s.inputs, s.snapshots, s.epoch = identity, snapshots, r.epochs
		s.run = start(r, s.run, work)
	}
	newest := s.run.newest.Load()
	if newest != nil {
		s.last, s.lastEpoch = newest, s.epoch
	}
	ended := newest != nil && newest.final
	if ended && !slices.Equal(snapshots, s.snapshots) {
		s.snapshots, s.run, ended = snapshots, start(r, s.run, work), false
	}
	status := Status{Running: upstream.Running || !ended, epoch: s.epoch}
	if s.lastEpoch == s.epoch {
		status.Ready, status.Err, status.snapshot = s.last.err == nil, s.last.err, s.last
	}
	return stateOf[V](s.last, status)
}

// Await asks for a job until it has finished, for a program that has no screen to keep up meanwhile.
func Await[V any](r *Runner, need func() State[V]) (V, error) {
	for {
		state := need()
		if !state.Running {
			return state.Value, state.Err
		}
		if !r.News() {
			return state.Value, r.ctx.Err()
		}
	}
}

func (s *slot) halt() {
	if s.run != nil {
		s.run.cancel()
	}
	s.epoch = 0
}

// start runs work once the run that it replaces has ended, so that a held key
// cannot pile up runs and their memory.
func start[V any](r *Runner, replaced *run, work Work[V]) *run {
	ctx, cancel := context.WithCancel(r.ctx)
	next := &run{cancel: cancel, done: make(chan struct{})}
	publish := func(u *update) {
		if ctx.Err() != nil {
			return
		}
		next.newest.Store(u)
		select {
		case r.news <- struct{}{}:
		default: // the news not yet collected covers this too
		}
	}
	r.running.Go(func() {
		defer close(next.done)
		defer cancel()
		last := &update{final: true}
		defer publish(last)
		defer parallel.Recover(&last.err)
		if replaced != nil {
			<-replaced.done
		}
		if ctx.Err() == nil {
			last.value, last.err = work(ctx, func(v V) { publish(&update{value: v}) })
		}
	})
	return next
}
