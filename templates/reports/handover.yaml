title: Hand-over
sections:
  - title: Engagement
    facts:
      Lead: engagement.lead
      Handed over by: engagement.previous_lead
      Note: engagement.note
      Framed from: engagement.framing_source
  - title: Open points
    show: engagement.open_points
    otherwise: None.
  - title: Next step
    show: engagement.next_step
