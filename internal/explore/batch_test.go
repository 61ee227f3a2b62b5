package explore

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyARunThatSeemsToHangOutlastsTheBudget(t *testing.T) {
	const overdue, timeout = time.Second, time.Minute
	for _, c := range []struct {
		runs         int
		budget, want time.Duration
	}{
		{1, overdue / 2, overdue / 2},
		{1, 2 * overdue, timeout},
		{5, overdue / 2, overdue / 2},
		{5, 2 * overdue, overdue},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			patience, cancel := context.WithTimeout(t.Context(), timeout)
			defer cancel()
			budget, cancel := context.WithTimeout(patience, c.budget)
			defer cancel()
			ctx, cancel := (&search{patience: patience, overdue: overdue}).watch(budget, plan{count: c.runs})
			defer cancel()
			if <-ctx.Done(); time.Since(start) != c.want {
				t.Errorf("%+v: the worker was ended after %v", c, time.Since(start))
			}
		})
	}
}

func TestARunThatHangsIsEndedWithoutATimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		ctx, cancel := (&search{patience: t.Context(), overdue: time.Second}).watch(t.Context(), plan{count: 1})
		defer cancel()
		if <-ctx.Done(); time.Since(start) != longestRun || !errors.Is(context.Cause(ctx), errTimeout) {
			t.Errorf("it was ended after %v, by %v", time.Since(start), context.Cause(ctx))
		}
	})
}
