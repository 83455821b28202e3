# What an engagement on this method reads, obeys and delivers. docs/engagement-methods.md has the keys.
version: 1
revision: 2

materials:
  client_material:
    holds: the client's briefs, call notes, licences and correspondence, and the consultancy's rate card
    feeds: [problem_statement, business_context, platform_inventory]
  discovery_records:
    holds: interview notes, observations, policies and data extracts from the site
    feeds: [process_maps, baselines]
  delivery_records:
    holds: the build team's test runs, transcripts, logs and cost reports
    feeds: [evaluation_results, realized_benefits]

rulings:
  ruling:
    stops: [halt, halted, veto, vetoed]
    passes: [continue, continue with concerns, sound, aligned]
  gate:
    stops: [closed]
    passes: [open]

spellings: [AI, ID, GBP, EUR, USD]

deliverables:
  handover:
    title: Hand-over to delivery
    about: What was found and agreed during the sale, and what happens next.
    sections:
      - title: At a glance
        facts:
          Verdict: readiness_verdict.decision | readiness_verdict.verdict | readiness_verdict
          Sponsor: stakeholder_map.sponsor | stakeholder_map
          Budget holder: stakeholder_map.budget_holder
          Lead: engagement.lead
          Handed over by: engagement.previous_lead
          Note: engagement.note
          Runs through: engagement.last_phase
          Next step: engagement.next_step
      - title: The problem
        show: problem_statement.text | problem_statement
      - title: Conditions
        show: readiness_verdict.conditions
        otherwise: None has been recorded.
      - title: Budget and terms
        show: commercial_constraints
        otherwise: None has been recorded.
      - title: Open points
        show: engagement.open_points
        otherwise: No blocker, halt or veto is open.
      - title: Still to be decided
        show: scope_boundary.undecided
      - title: Assumptions to test
        show: assumption_log
      - title: Objections raised
        show: readiness_verdict.objections
      - title: Discovery agenda
        show: discovery_agenda

  solution-approach:
    title: Solution approach
    about: The problem as we understand it, how we propose to tackle it, and how success will be judged.
    sections:
      - title: The problem
        show: problem_statement.text | problem_statement
        otherwise: The problem has not been framed yet.
      - title: What success looks like
        show: success_measures
      - title: Our approach
        show: solution_approach.summary | solution_approach
        otherwise: The approach has not been drafted yet.
      - title: Stages
        show: solution_approach.stages
      - title: What we will test
        text: Each idea is kept only if discovery fails to disprove it.
        show: use_case_hypotheses
      - title: In scope
        show: scope_boundary.in | scope_boundary
      - title: Out of scope
        show: scope_boundary.out
      - title: What we need from you
        show: solution_approach.client_provides
      - title: Risks
        show: solution_approach.risks
      - title: Conditions for starting
        show: readiness_verdict.conditions

  estimate-sheet:
    title: Estimate
    about: The effort and fees expected for the proposed approach. It is an estimate, not a quotation.
    sections:
      - title: Effort and fees
        show: estimate.lines | estimate
        total: [days, fee]
        otherwise: The work has not been estimated yet.
      - title: Terms
        facts:
          How it was made: estimate.basis
          Against the budget: estimate.against_budget
          Valid until: estimate.valid_until
      - title: Your team's time
        show: estimate.client_effort
        total: [days]
      - title: Assumptions
        show: estimate.assumptions
      - title: Not included
        show: estimate.exclusions

  build-manifest:
    title: Build manifest
    about: What is to be built, in what order, by whom and to what standard.
    sections:
      - title: Increments
        show: build_manifest
        total: [weeks]
        otherwise: The increments have not been planned yet.
      - title: Work items
        show: work_items
      - title: Funding decisions
        show: ranked_backlog
      - title: Platform
        show: platform_target
      - title: Rules that bind the build
        show: domain_rules
      - title: Skills
        show: skill_contracts
      - title: How the skills fit together
        show: composition_graph
      - title: Time and cost allowed
        show: runtime_budgets
      - title: Acceptance bars
        show: evaluation_plan
      - title: Pilot
        show: pilot_design
      - title: Going live
        show: operating_plan
      - title: Results
        show: evaluation_results
        otherwise: Nothing has been measured yet.
      - title: Iterations
        show: iteration_log
