package solve

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// router takes the player from room to room. The map may depend on the state, so a route that it remembers is
// played before it is believed.
type router struct {
	*problem
	*stepper
	known map[[2]uint16][][]interp.Command // the shortest first
	// failures counts, for two rooms, the searches in a row that found no way and the tries since then.
	failures  map[[2]uint16][2]int
	waypoints []waypoint
	distances *distances
}

const routesKept = 3

// walk goes to a room, or until the goal is met. If it returns dead, there is no way and the state is unchanged.
func (r *router) walk(s *gac.State, to uint16, afresh bool) ([]interp.Command, outcome) {
	key := [2]uint16{s.Room(), to}
	if key[0] == to {
		return nil, alive
	}
	for _, route := range r.known[key] {
		next := *s
		if n, result := r.follow(&next, route); result == won || result == alive && next.Room() == to {
			if afresh {
				delete(r.failures, key)
				break
			}
			*s = next
			return route[:n], result
		}
	}
	// A search that fails costs the most, so the wait before each retry grows.
	if f := r.failures[key]; f[1] < f[0]*f[0] {
		r.failures[key] = [2]int{f[0], f[1] + 1}
		return nil, dead
	}
	route, result := r.find(s, to)
	if result == dead {
		r.failures[key] = [2]int{r.failures[key][0] + 1, 0}
		return nil, dead
	}
	delete(r.failures, key)
	if routes := r.known[key]; !slices.ContainsFunc(routes, func(old []interp.Command) bool { return slices.Equal(old, route) }) {
		routes = append([][]interp.Command{route}, routes[:min(len(routes), routesKept-1)]...)
		slices.SortStableFunc(routes, func(a, b []interp.Command) int { return len(a) - len(b) })
		r.known[key] = routes
		r.distances.learn(key[0], to, len(routes[0]))
	}
	return route, result
}

func (r *router) follow(s *gac.State, route []interp.Command) (played int, result outcome) {
	for played < len(route) && result == alive {
		result = r.play(s, route[played])
		played++
	}
	return played, result
}

func (r *router) find(s *gac.State, to uint16) ([]interp.Command, outcome) {
	r.waypoints = append(r.waypoints[:0], waypoint{state: *s})
	visited := map[uint16]bool{s.Room(): true}
	var next gac.State
	for i := 0; i < len(r.waypoints); i++ {
		choices := r.menu(&r.waypoints[i].state).choices
		for j := range choices {
			at, c := &r.waypoints[i], &choices[j]
			if !c.Moves || !c.Applies(&at.state) {
				continue
			}
			next = at.state
			switch result := r.play(&next, c.Command); {
			case result == won || result == alive && next.Room() == to:
				*s = next
				return at.trail.then(c.Command).since(nil), result
			case result == alive && !visited[next.Room()]:
				visited[next.Room()] = true
				r.waypoints = append(r.waypoints, waypoint{state: next, trail: at.trail.then(c.Command)})
			}
		}
	}
	return nil, dead
}
