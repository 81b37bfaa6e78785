// A tiny processor. Its program fills every third cell of a buffer of five.
//
// The program has a bug: its loop ends when the pointer *equals* the buffer's size, and the pointer
// steps over that. Define FIXED for the corrected twin, whose loop goes on only *below* the size.
module processor(input clock, output overflow);
    localparam STORE = 0, ADD = 1, LOOP_UNLESS_EQUAL = 2, LOOP_IF_BELOW = 3, HALT = 4;
    localparam SIZE = 5;

    reg [1:0] pc = 0;
    reg [2:0] pointer = 0;

    reg [2:0] operation, operand;
    always @* case (pc)
        0: {operation, operand} = {STORE[2:0], 3'd0};
        1: {operation, operand} = {ADD[2:0], 3'd3};
`ifdef FIXED
        2: {operation, operand} = {LOOP_IF_BELOW[2:0], SIZE[2:0]};
`else
        2: {operation, operand} = {LOOP_UNLESS_EQUAL[2:0], SIZE[2:0]};
`endif
        3: {operation, operand} = {HALT[2:0], 3'd0};
    endcase

    wire loops = operation == LOOP_UNLESS_EQUAL && pointer != operand
              || operation == LOOP_IF_BELOW && pointer < operand;

    always @(posedge clock) begin
        if (operation == ADD) pointer <= pointer + operand;
        if (operation != HALT) pc <= loops ? 0 : pc + 1;
    end

    assign overflow = operation == STORE && pointer >= SIZE;
endmodule
