package action

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

const queueRefs = "refs/heads/gh-readonly-queue/"

// parseQueueRef reads gh-readonly-queue/BRANCH/pr-NUMBER-SHA, in which BRANCH may hold anything.
func parseQueueRef(ref string) (branch string, pull int) {
	match := regexp.MustCompile(`gh-readonly-queue/(.+)/pr-(\d+)-[0-9a-f]+$`).FindStringSubmatch(ref)
	if match == nil {
		return "", 0
	}
	pull, _ = strconv.Atoi(match[2])
	return match[1], pull
}

// mergeGroupCommits takes in the entries ahead: a queue can merge those that failed if the last one passes.
func (s *step) mergeGroupCommits(ctx context.Context, repo *scratch) (comparison, error) {
	branch := "refs/heads/" + s.event.baseBranch
	// One listing, so that an entry that is merged meanwhile is either on the branch or in the queue.
	refs, err := repo.remoteBranches(ctx, branch, queueRefs+s.event.baseBranch+"/pr-*")
	if err != nil {
		return comparison{}, err
	}
	if refs[branch] == "" {
		return comparison{}, gone(branch)
	}
	c, _, err := s.againstBranch(ctx, repo, refs[branch])
	c.queued = map[string]int{}
	for ref, commit := range refs {
		if _, pull := parseQueueRef(ref); pull != 0 {
			c.queued[commit] = pull
		}
	}
	return c, err
}

// queueEntry is one pull request's part of a merge group. Its pull is 0 if the queue no longer names it.
type queueEntry struct {
	pull       int
	base, head string
}

// queueEntries splits a group, last entry first. An entry of a queue that rebases has several commits.
func (s *step) queueEntries(ctx context.Context, repo *scratch, group comparison) ([]queueEntry, error) {
	entries := []queueEntry{{pull: s.event.pull, base: s.event.base, head: group.head}}
	for commit := s.event.base; commit != group.base; {
		if err := repo.need(ctx, commit); err != nil {
			return nil, err
		}
		parents, err := repo.Parents(ctx, commit)
		if err != nil {
			return nil, err
		}
		if len(parents) == 0 {
			return nil, fmt.Errorf("the queue does not start at %.12s", group.base)
		}
		if pull, endsEntry := group.queued[commit]; endsEntry || len(entries) == 1 {
			entries = append(entries, queueEntry{pull: pull, head: commit})
		}
		commit = parents[0]
		entries[len(entries)-1].base = commit
	}
	return entries, nil
}

// fault is one thing that fails a gate. A level of risk or a kind of finding has no subject.
type fault struct {
	condition result.Condition
	subject   string
}

// faults lists all that fails the gate of a review whose lists are whole.
func faults(r *result.Review) []fault {
	var found []fault
	for _, failure := range r.Gate.Failures {
		add := func(subject string) { found = append(found, fault{failure.Condition, subject}) }
		switch failure.Condition {
		case result.OnTestGap, result.OnLikelyTestGap:
			gaps := r.TestGaps.Results()
			if failure.Condition == result.OnLikelyTestGap {
				gaps = slices.Concat(gaps, r.LikelyTestGaps.Results())
			}
			for _, gap := range gaps {
				found = append(found, fault{result.OnTestGap, gap.ID})
			}
		case result.OnBrokenReference:
			for _, broken := range r.BrokenReferences.Results() {
				add(broken.ID + " " + broken.Target)
			}
		case result.OnUnanalyzed:
			for _, file := range r.Unanalyzed {
				add(file.Path)
			}
		default:
			add("")
		}
	}
	return found
}

// answersFor lists the faults that are an entry's if the group has them. A gap can show
// in the group alone, since only its last commit has coverage and all the tests.
func answersFor(entry *result.Review) []fault {
	found := faults(entry)
	for _, change := range entry.Changes.Results() {
		found = append(found, fault{result.OnTestGap, change.ID})
	}
	for _, lost := range entry.LostTests.Results() {
		found = append(found, fault{result.OnTestGap, lost.ID})
	}
	return found
}

// pullsAtFault names the pull requests that make a group fail. 0 stands for a fault that is no known one's.
func (s *step) pullsAtFault(ctx context.Context, repo *scratch, group comparison, options review.Options) ([]int, error) {
	entries, err := s.queueEntries(ctx, repo, group)
	if err != nil || len(entries) == 1 {
		return []int{s.event.pull}, err
	}
	options.Limit = 0
	whole, err := s.reviewIn(ctx, repo, options)
	if err != nil {
		return nil, err
	}
	owners := map[fault][]int{}
	for _, entry := range entries {
		options.Base, options.Head = entry.base, entry.head
		own, err := s.reviewIn(ctx, repo, options)
		if err != nil {
			return nil, err
		}
		for _, f := range answersFor(own) {
			owners[f] = append(owners[f], entry.pull)
		}
		options.Coverage = nil // It has the lines of the last entry.
	}
	atFault := map[int]bool{}
	for _, f := range faults(whole) {
		if len(owners[f]) == 0 {
			atFault[0] = true
		}
		for _, pull := range owners[f] {
			atFault[pull] = true
		}
	}
	return slices.Sorted(maps.Keys(atFault)), nil
}

// allHaveWaiver reports whether each of a group's pull requests at fault has the label, and says which has not.
func (s *step) allHaveWaiver(ctx context.Context, atFault []int) bool {
	for _, pull := range atFault {
		if pull == 0 {
			s.log.infof("no waiver: a failure of this group cannot be traced to a pull request in the queue")
			return false
		}
		if !s.hasWaiver(s.readPull(ctx, pull, true)) {
			s.log.infof("no waiver: pull request %d makes this group fail, and lacks the label %s", pull, s.waiveLabel)
			return false
		}
	}
	return len(atFault) > 0
}
